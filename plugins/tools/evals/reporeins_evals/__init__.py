"""Evals: paired trials in real clients, and static scores."""
