"""The stack of Model Context Protocol servers and clients."""
