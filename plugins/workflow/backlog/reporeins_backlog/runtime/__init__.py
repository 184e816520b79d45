"""The backlog as it runs inside a project."""
