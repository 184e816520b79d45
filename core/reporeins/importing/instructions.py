"""Moves the text of clients' own root files into AGENTS.md, which every client reads."""

import re
from collections.abc import Collection, Sequence

from attrs import Factory, define

from reporeins.api import Edit, Finding
from reporeins.api.instructions import ROOT_FILE
from reporeins.api.native import Found, left
from reporeins.api.tree import Tree, decode
from reporeins.editors import block
from reporeins.importing import prose
from reporeins.importing.copies import IGNORED, Copy, as_note
from reporeins.importing.secrets import Vault
from reporeins.importing.sources import saved_like
from reporeins_runtime.errors import Refusal


@define
class Moves:
    """What happens to the root files."""

    edits: list[Edit] = Factory(list)
    moved: list[str] = Factory(list)
    notes: list[Finding] = Factory(list)


def own_text(tree: Tree, path: str) -> str:
    return decode(block.remove(tree.read(path) or b"", path), path)


def has_text(tree: Tree, path: str) -> bool:
    """Whether a root file says anything itself, rather than being or importing AGENTS.md."""
    if tree.locate(path) == tree.locate(ROOT_FILE):
        return False
    try:
        text = prose.followed(tree, path, prose.split_managed(own_text(tree, path))[0])
    except Refusal:  # `move` says why
        return True
    return bool(text.strip())


def move(
    tree: Tree,
    copies: Sequence[Copy],
    rules: Sequence[Found],
    selected: Collection[str],
    vault: Vault,
) -> Moves:
    """`rules` are those of the source, whose always-on text need not be said again."""
    before = own_text(tree, ROOT_FILE)
    root, moves = _unpasted(before, rules), Moves()
    always = [root, *(rule.body for rule in rules if not rule.fields.get("globs"))]
    known = {passage.key for text in always for passage in prose.passages(text)}
    for copy in copies:
        path = copy.found.path
        try:
            text, managed = prose.split_managed(own_text(tree, path))
            text = vault.prose(_unpasted(prose.followed(tree, path, text), rules), copy.found)
        except Refusal as error:
            moves.notes.append(as_note(error))
            continue
        added = prose.new_text(text, trial := set(known))
        if why := _obstacle(tree, copy, bool(added), bool(managed), selected):
            moves.notes.append(left(path, why))
            continue
        if managed:
            why = "keeps the block that another tool manages; the rest of its text is imported"
            moves.notes.append(left(path, why))
        known, real = trial, tree.locate(path)
        # AGENTS.md may itself have been a pointer to this file.
        lines = (line for line in root.split("\n") if prose.target(tree, ROOT_FILE, line) != real)
        root = _appended("\n".join(lines), added, path)
        rest = saved_like(tree, path, "\n\n".join(managed) + "\n") if managed else None
        moves.edits.append(Edit(path, rest, unlink=not managed))
        moves.moved.append(path)
    if root != before:
        moves.edits.insert(0, Edit(ROOT_FILE, saved_like(tree, ROOT_FILE, root)))
    return moves


def _obstacle(tree: Tree, copy: Copy, adds: bool, managed: bool, selected: Collection[str]) -> str:
    path, origin = copy.found.path, copy.origins[0]
    if copy.ignored and adds:
        return IGNORED
    if managed and tree.entry(path) != tree.locate(path):
        return "is a link to a file with a block that another tool manages"
    if managed and origin not in selected:
        return f"has a block that another tool manages, and {origin} is not among the harnesses"
    return ""


def _unpasted(text: str, rules: Sequence[Found]) -> str:
    """Without the copies of its rules that another tool has pasted in."""
    pasted = [rule for rule in rules if rule.pasted]
    rest = text
    for rule in pasted:
        if not rule.fields.get("globs"):
            rest = f"\n{rest}\n".replace(f"\n{rule.body}\n", "\n", 1)[1:-1]
    for pattern in dict.fromkeys(rule.pasted for rule in pasted):
        rest = re.sub(pattern, "", rest, flags=re.MULTILINE)
    return text if rest == text else rest.strip("\n") + "\n" * bool(rest.strip())


def _appended(root: str, text: str, path: str) -> str:
    if not text:
        return root
    if not root.strip():
        return f"{text}\n"
    if "\n## " in f"\n{root}" and not text.startswith("#"):  # or it would join the last section
        text = f"## From {path}\n\n{text}"
    return f"{root.rstrip()}\n\n{text}\n"
