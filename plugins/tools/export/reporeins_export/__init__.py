"""Packs the source for those who use a client without reporeins."""
