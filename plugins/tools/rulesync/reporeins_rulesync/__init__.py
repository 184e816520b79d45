"""Reads a rulesync project for `reporeins import`."""
