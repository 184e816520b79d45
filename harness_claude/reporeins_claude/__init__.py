"""The Claude Code harness."""
