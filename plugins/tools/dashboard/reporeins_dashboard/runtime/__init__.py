"""The part of the dashboard that needs no install."""
