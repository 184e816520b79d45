"""The vendored hook."""
