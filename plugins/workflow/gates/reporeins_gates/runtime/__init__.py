"""The vendored part: `gate`, and the kinds that it adds to `new`."""
