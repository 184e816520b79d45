"""Project memory that every agent shares."""
