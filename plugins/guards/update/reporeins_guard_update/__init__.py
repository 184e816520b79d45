"""An offline note when the installed reporeins or a catalog is newer than the lock."""
