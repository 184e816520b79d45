"""Stops git commands that publish, discard work, rewrite history or skip hooks."""
