"""The stack of GitHub Actions."""
