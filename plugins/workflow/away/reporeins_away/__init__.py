"""Away mode: for a bounded time, agents queue their questions."""
