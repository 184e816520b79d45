"""The stack of Node.js servers and tools."""
