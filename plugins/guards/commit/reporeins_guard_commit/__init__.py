"""Checks commits for secrets, large files, debug leftovers and message style."""
