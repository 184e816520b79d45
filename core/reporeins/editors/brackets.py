"""Splices in `{...}` and `[...]`, which all three formats have."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reporeins.editors.document import Document, Key
from reporeins.editors.text import chomp, indent_at, line_start, starts_line

_REST_OF_LINE = re.compile(r"(?:[ \t]|/\*(?:(?!\*/).)*+\*/)*+(?:(?://|#)[^\r\n]*)?(?=\r?\n)")


class Node(NamedTuple):
    """Where a value is written."""

    start: int
    end: int
    members: Sequence[Member] = ()


class Member(NamedTuple):
    name: str | int
    start: int
    value: Node
    comma: int | None = None
    """The position of the comma after it."""

    @property
    def end(self) -> int:
        return self.value.end if self.comma is None else self.comma + 1


def trail(document: Document, root: Node, key: Key) -> list[Member]:
    """`root` and the members that lead from it to `key`, for as far as they are written."""
    members = [Member("", root.start, root)]
    for part in key:
        named = [member for member in members[-1].value.members if member.name == part]
        if len(named) > 1:
            raise document.refusal(
                f"the key '{part}' appears twice", named[1].start, "Merge the two into one."
            )
        if not named:
            break
        members += named
    return members


def is_spread(text: str, container: Node) -> bool:
    """Whether the last member has a line of its own."""
    return bool(container.members) and starts_line(text, container.members[-1].start)


def append(document: Document, container: Node, lines: list[str], space: str = " ") -> str:
    """The text with one more member, laid out like the last."""
    text = document.text
    if not container.members:
        return text[: container.start + 1] + "".join(lines) + text[container.start + 1 :]
    last = container.members[-1]
    position, new = last.end, space + "".join(lines)
    if is_spread(text, container):
        new = "".join(document.newline + indent_at(text, last.start) + line for line in lines)
        if rest := _REST_OF_LINE.match(text, position):
            position = rest.end()
    if last.comma is None:
        return text[: last.end] + "," + text[last.end : position] + new + text[position:]
    return text[:position] + new + "," + text[position:]


def replace(document: Document, member: Member, new: str) -> str:
    """The text with a new value for `member`. Comments in the old one move above it."""
    text, old = document.text, member.value
    kept = _comment_lines(document, old.start, old.end, indent_at(text, member.start))
    return text[: member.start] + kept + text[member.start : old.start] + new + text[old.end :]


def delete(document: Document, container: Node, member: Member) -> str:
    """The text without `member` and the separators that `append` gave it. Comments stay."""
    text = document.text
    before, after = text[: member.start], text[member.end :]
    kept = _comment_lines(document, member.start, member.end, indent_at(text, member.start))
    following = after.lstrip(" \t")
    if kept:
        before += kept.rstrip(" \t") if following[0] not in "\r\n" else chomp(kept.rstrip(" \t"))
    elif starts_line(text, member.start):
        above = chomp(text[: line_start(text, member.start)])
        after_comment = any(end == len(above) for _, end in document.comments)
        closes = member is container.members[-1] and not following.startswith(("//", "#"))
        if following[0] in "\r\n" or (closes and not after_comment):
            before = above
        else:
            after = following
    elif member is container.members[0]:
        after = following if len(container.members) > 1 else after
    else:
        before = before.rstrip(" \t")
    if member.comma is None and len(container.members) > 1:
        comma = container.members[-2].end - 1
        before = before[:comma] + before[comma + 1 :]
    return before + after


def _comment_lines(document: Document, start: int, end: int, indent: str) -> str:
    comments = document.comments_in(start, end)
    return "".join(comment + document.newline + indent for comment in comments)
