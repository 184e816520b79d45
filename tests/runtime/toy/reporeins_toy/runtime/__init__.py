"""What is vendored."""
