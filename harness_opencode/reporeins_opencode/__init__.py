"""The OpenCode harness."""
