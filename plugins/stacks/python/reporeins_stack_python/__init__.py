"""The stack of Python."""
