"""The Cursor harness."""
