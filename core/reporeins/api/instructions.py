"""The root instruction file that every harness shares."""

from reporeins.api.tree import Tree
from reporeins.digests import unix
from reporeins.editors import block

ROOT_FILE = "AGENTS.md"


def users_text(tree: Tree, path: str) -> bytes:
    """What an instruction file holds besides our block, trimmed."""
    content = block.remove(tree.read(path) or b"", path)
    return unix(content).removeprefix(b"\xef\xbb\xbf").strip()


def is_copy(tree: Tree, path: str) -> bool:
    """Whether a file is AGENTS.md under another name: a link to or from it, or the same text.

    Such a file gets our block too, because clients skip a copy only while it is identical.
    """
    if (real := tree.resolve(path)) and real == tree.resolve(ROOT_FILE):
        return True
    text = users_text(tree, path)
    return bool(text) and text == users_text(tree, ROOT_FILE)


def holds(tree: Tree, text: str) -> bool:
    """Whether the user's part of AGENTS.md has these whole lines."""
    return f"\n{text.strip()}\n".encode() in b"\n" + users_text(tree, ROOT_FILE) + b"\n"
