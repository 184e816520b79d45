"""Stops credentials in commands and edits before they are written."""
