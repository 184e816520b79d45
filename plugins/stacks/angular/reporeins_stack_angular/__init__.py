"""The stack of Angular."""
