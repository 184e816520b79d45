"""The vendored `away` command and its hooks."""
