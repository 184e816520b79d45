"""Turns the files that users write into checked values."""
