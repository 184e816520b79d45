"""A note when an agent leaves a stray document."""
