"""The stack of Go."""
