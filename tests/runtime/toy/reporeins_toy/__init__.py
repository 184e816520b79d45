"""A harness whose payloads are `Event` fields, and whose replies are `Reply` fields."""
