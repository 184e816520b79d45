"""A project at a glance: in the terminal, as JSON, or as one page."""
