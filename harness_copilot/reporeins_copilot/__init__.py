"""The GitHub Copilot harness."""
