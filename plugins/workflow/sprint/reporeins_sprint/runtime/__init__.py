"""The vendored `sprint` command and its guard."""
