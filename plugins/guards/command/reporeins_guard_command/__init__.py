"""Stops destructive file, database, infrastructure and publish commands."""
