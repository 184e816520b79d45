"""Notes on debug leftovers, swallowed errors and untyped values."""
