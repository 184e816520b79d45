"""The stack of JavaScript."""
