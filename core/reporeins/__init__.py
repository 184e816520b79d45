"""One source for how coding agents work in a repository. Plugins import `reporeins.api`."""

__version__ = "0.1.0"
