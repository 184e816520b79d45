"""The base of the code that is copied into projects: standard library only, Python 3.9+.

A hook runs on every tool call, and `typing`, `dataclasses` and `pathlib` would double its cost.
Modules on that path use plain classes, `os.path`, and `TYPE_CHECKING = False` for annotations.
"""
