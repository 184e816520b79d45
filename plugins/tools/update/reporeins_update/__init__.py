"""`update`, `feed` and `verify`."""
