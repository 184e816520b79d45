"""The Codex harness."""
