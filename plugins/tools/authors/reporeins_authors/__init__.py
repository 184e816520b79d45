"""Tools for those who write plugins and catalogs."""
