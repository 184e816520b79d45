"""Brings globs from a plugin's section to the form that `reporeins_runtime.globs` matches."""

from reporeins.source.globs import normalise

__all__ = ["normalise"]
