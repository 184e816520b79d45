"""The stack of React."""
