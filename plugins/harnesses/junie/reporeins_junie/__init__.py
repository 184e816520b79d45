"""The Junie harness."""
