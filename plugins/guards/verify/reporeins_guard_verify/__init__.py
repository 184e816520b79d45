"""Runs the project's lint and type check when an agent stops after changing files."""
