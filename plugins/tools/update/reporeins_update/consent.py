"""What in an outside catalog can run, and so needs the user's word. The lock's pin records it."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from reporeins.api.items import Resource
from reporeins.api.lifecycle import Draft, Lock, Reading

KINDS = {
    "hooks": "a hook, which runs in every session",
    "mcp": "an MCP server",
    "seeds": "a file that it puts in your repository",
}
FIELDS = {
    "overrides": "sets a client's own fields, which can hold hooks and permissions",
    "allowedtools": "lets tools run without asking",
}
TEXT = (".md", ".markdown", ".txt", ".csv")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
INLINE_COMMAND = re.compile(r"!`|```!")
"""Clients run these when they load a skill or a command."""


class Request(NamedTuple):
    """One new or changed item, why it needs consent, and the files to read before giving it."""

    catalog: str
    item: str
    why: str
    files: Mapping[str, bytes]


def requests(lock: Lock, catalogs: Mapping[str, Reading]) -> Iterator[Request]:
    """Unselected stacks count too: selecting one later takes only a `compile`."""
    for name, reading in catalogs.items():
        agreed = lock.catalogs[name].items if name in lock.catalogs else {}
        for key, draft in reading.drafts.items() if reading.copy else ():
            if reading.pin.items[key] != agreed.get(key):
                reasons = list(_reasons(draft))
                files = {draft.path: draft.content} if reasons else {}
                scripts = {part.path: part.content for part in draft.resources if _may_run(part)}
                if reasons := reasons + ["brings scripts"] * bool(scripts):
                    yield Request(name, key, "; ".join(reasons), files | scripts)


def _reasons(draft: Draft) -> Iterator[str]:
    kind = draft.model.kind
    if kind in KINDS:
        yield KINDS[kind]
        return
    keys = (re.sub("[-_]", "", key.lower()) for key in draft.parse_head())
    yield from (FIELDS[key] for key in keys if key in FIELDS)
    if kind in ("skills", "commands"):
        if INLINE_COMMAND.search(draft.body):
            yield "runs a command when it is loaded"
        elif draft.template:
            yield "is a template, which can produce a command that runs when it is loaded"


def _may_run(part: Resource) -> bool:
    name = part.path.lower()
    if part.executable or part.content.startswith(b"#!") or not name.endswith(TEXT + PICTURES):
        return True
    return name.endswith(TEXT) and "\ufffd" in part.content.decode(errors="replace")
