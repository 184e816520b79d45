"""The vendored part: the `memory` command and its hooks."""
