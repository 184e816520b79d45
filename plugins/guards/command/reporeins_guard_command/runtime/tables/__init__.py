"""One table for each family of programs. `phrases` explains the rows."""
