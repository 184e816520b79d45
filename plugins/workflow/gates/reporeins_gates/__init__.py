"""Specs, decisions and the gates that check them."""
