"""The stack of TypeScript."""
