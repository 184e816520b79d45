"""The stack of Azure."""
