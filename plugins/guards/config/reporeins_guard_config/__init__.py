"""Stops changes to lint, type, test and CI settings, and to the guards themselves."""
