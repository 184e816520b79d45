"""The Hermes Agent harness."""
