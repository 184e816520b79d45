"""The vendored `graph` command and gate."""
