"""The flow map as data: which files a flow runs through, and where and how it shows."""

from __future__ import annotations

from reporeins_runtime.markdown import item, sections

from .documents import Document
from .storage import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

LISTS = ("paths", "surfaces", "variants")


def offered(workspace: Workspace) -> list[dict[str, Any]]:
    """The topic `flows`: name, file, line, and the lists paths, surfaces and variants."""
    document = Document(Memory(workspace), "flows")
    flows = []
    for section in sections(document.read() or ""):
        lists: dict[str, list[str]] = {key: [] for key in LISTS}
        key = ""
        for _, line in section.lines:
            label, colon, values = (item(line) or line).partition(":")
            name = label.strip("*_ ").lower().removesuffix("s") + "s"
            if colon and name in lists:
                key, values = name, values.removeprefix("** ")
            elif line[:1].isspace():
                values = label + colon + values
            elif line:
                key = ""
            if key:
                lists[key] += filter(None, (value.strip("` \t") for value in values.split(",")))
        if lists["paths"]:
            flows.append(
                {"name": section.title, "file": document.path, "line": section.line, **lists}
            )
    return flows
