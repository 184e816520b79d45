"""The stack of Hermes Agent plugins."""
