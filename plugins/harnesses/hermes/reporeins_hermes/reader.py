"""The project files of Hermes, read back as items."""

from reporeins.api import native, render
from reporeins.api.native import Reading
from reporeins.api.tree import Tree

from .content import COMMANDS


def read(tree: Tree) -> Reading:
    yield from native.instructions(tree, ".hermes.md", "HERMES.md")
    yield from native.skills(tree, COMMANDS, native.skill_or_command)
    yield from native.skills(tree, render.SHARED_SKILLS)
