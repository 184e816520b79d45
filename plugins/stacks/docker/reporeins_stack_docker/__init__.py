"""The stack of Docker and Compose."""
