"""An agent's limits, read back from a client's fields and from the sentences that stand in."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import evolve

from reporeins.api.items import TOOLS, Agent, Tool
from reporeins.api.native.documents import named
from reporeins.api.native.found import Found, names
from reporeins.api.render.agents import FORBIDDEN, guidance, tool_names
from reporeins.source.fields import TOOL_SYNONYMS

COMMON_TOOLS: dict[Tool, tuple[str, ...]] = {tool: (tool, *TOOL_SYNONYMS[tool]) for tool in TOOLS}
"""The names that the source takes for each tool, which most clients use too."""
SAID = {
    "delegates": re.compile(r"Delegate only to: ([^.]*)\."),
    "skills": re.compile(r"Load these skills before you start: ([^.]*)\."),
}
STEPS = re.compile(r"Finish within (\d{1,9}) steps\.")
STARTS = ("Do not ", "Delegate only to: ", "Finish within ", "Load these skills ")


def listed_tools(
    found: Found,
    ours: Mapping[Tool, Sequence[str]],
    always: Sequence[str] = (),
    also: Mapping[Tool, Sequence[str]] | None = None,
) -> Found:
    """With `tools` from the client's `tools` and `disallowedTools` lists.

    `ours` and `always` are the names that compiling writes, and `also` has others for the same
    tools. A list that compiling would not give back as it is stays as an override.
    """

    def meant(listed: list[str]) -> set[Tool]:
        words = {name.partition("(")[0].strip().lower() for name in listed}
        words |= {word.partition("/")[0] for word in words} | {w.rpartition("/")[2] for w in words}
        tables = (COMMON_TOOLS, ours, also or {})
        known = ((tool, name) for table in tables for tool in table for name in table[tool])
        return {tool for tool, name in known if name.lower() in words}

    value, denied = found.get("tools"), meant(names(found.get("disallowedTools")))
    listed = names(value)
    granted = set(TOOLS) if value is None or "*" in listed else meant(listed)
    if value is None and not denied:
        return found
    tools = [tool for tool in TOOLS if tool in granted - denied]
    found = found.having(tools=tools).without("tools")
    compiled = {*tool_names(tools, ours), *always}
    return found if value is not None and set(listed) == compiled else found.keeping(tools=value)


def agent(found: Found, native: Collection[str]) -> Found:
    """An agent. `native` has the limits that the client has fields for, as for `render.limits`."""
    found = named(evolve(found.taking("description"), kind="agents"))
    lines = found.body.split("\n")
    for number in reversed(range(len(lines))):
        if lines[number].startswith(STARTS) and (said := _said(lines[number], found, native)):
            start = number - (number > 0 and not lines[number - 1])
            body = "\n".join(lines[:start] + lines[number + 1 :])
            limited = evolve(found.having(**said), body=body, guidance=lines[number])
            return limited if body else found
    return found


def _said(line: str, found: Found, native: Collection[str]) -> dict[str, Any] | None:
    """The limits for which compiling writes exactly this line, if there are any."""
    said: dict[str, Any] = {k: names(m[1]) for k, p in SAID.items() if (m := p.search(line))}
    if steps := STEPS.search(line):
        said["steps"] = int(steps[1])
    tools = found.fields.get("tools")
    if withheld := [tool for tool in TOOLS if f"Do not {FORBIDDEN[tool]}." in line]:
        tools = [tool for tool in (TOOLS if tools is None else tools) if tool not in withheld]
    limited = Agent(tools=tools, **said)
    return said | {"tools": tools} if guidance(limited, tools, native) == line else None
