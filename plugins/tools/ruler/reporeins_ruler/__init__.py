"""Reads a ruler project for `reporeins import`."""
