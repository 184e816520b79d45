"""Registers the reader of ruler projects."""

from typing import TYPE_CHECKING

from reporeins.api import hookimpl

if TYPE_CHECKING:
    from reporeins.api.native import Reading
    from reporeins.api.tree import Tree


@hookimpl
def reporeins_import(tree: Tree) -> Reading:
    from .reader import read

    return read(tree)
