"""An agent's limits: which ones a client enforces, which a hook does, and which are only asked."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from reporeins.api import Fidelity
from reporeins.api.items import TOOLS, Agent, Tool
from reporeins.api.project import Build

FORBIDDEN: dict[Tool, str] = {
    "read": "read files",
    "search": "search files",
    "edit": "edit files",
    "shell": "run commands",
    "web": "use the web",
    "delegate": "start other agents",
}


class Limits(NamedTuple):
    """An agent as one client can have it."""

    tools: tuple[Tool, ...] | None
    """What to grant; None means everything."""
    body: str
    """The prompt, with the guidance that the client has no field for."""
    fidelity: Fidelity
    note: str


def limits(
    build: Build, agent: Agent, native: Collection[str], hooked: Collection[str] = ()
) -> Limits:
    """Sort an agent's limits by who keeps them.

    `native` has the tools that the client can withhold, and any of `shell-writes`, `delegates`,
    `steps`, `skills` and `temperature` that it has a field for. `hooked` has those tools and
    limits that our hook sees together with the agent's name.
    """
    hooked = hooked if build.provides("tool-limits") else ()
    tools, notes = agent.tools, []
    unchecked = "delegates" not in (*native, *hooked) and "delegate" in native
    if unchecked and agent.read_only and not agent.coordinator and agent.can("delegate"):
        tools = tuple(tool for tool in tools or () if tool != "delegate")
        notes.append("it cannot delegate, because nothing would keep it to read-only agents")
    left = {k: v for k, v in _wishes(agent, tools).items() if k not in native}
    emulated = [label for name, (label, _) in left.items() if name in hooked]
    advisory = [label for name, (label, _) in left.items() if name not in hooked]
    if emulated:
        notes.append(f"a hook enforces: {', '.join(emulated)}")
    if advisory:
        notes.append(f"asked for but not enforced: {', '.join(advisory)}")
    fidelity: Fidelity = "advisory" if advisory else "emulated" if notes else "native"
    if agent.temperature is not None and "temperature" not in native:
        notes.append("the client sets the temperature")
    body = "\n\n".join(filter(None, [agent.body.rstrip(), guidance(agent, tools, native)]))
    return Limits(tools, body or agent.description or agent.name, fidelity, "; ".join(notes))


def guidance(agent: Agent, tools: tuple[Tool, ...] | None, native: Collection[str]) -> str:
    """The sentences that stand in for the fields that a client lacks."""
    sentences = [said for name, (_, said) in _wishes(agent, tools).items() if name not in native]
    if agent.skills and "skills" not in native:
        sentences.append(f"Load these skills before you start: {', '.join(agent.skills)}.")
    return " ".join(sentences)


def _wishes(agent: Agent, tools: tuple[Tool, ...] | None) -> dict[str, tuple[str, str]]:
    """Each limit, in words for the user and in words for the model."""
    granted = TOOLS if tools is None else tools
    found: dict[str, tuple[str, str]] = {
        tool: (f"no {tool}", f"Do not {FORBIDDEN[tool]}.") for tool in TOOLS if tool not in granted
    }
    if "shell" in granted and "edit" not in granted:
        found["shell-writes"] = "no shell writes", "Do not change files through the shell."
    if "delegate" in granted and agent.delegates is not None:
        found["delegates"] = "its delegates", f"Delegate only to: {', '.join(agent.delegates)}."
    if agent.steps:
        found["steps"] = f"{agent.steps} steps", f"Finish within {agent.steps} steps."
    return found


def tool_names(tools: Sequence[Tool], names: Mapping[Tool, Sequence[str]]) -> list[str]:
    """The client's names for these tools."""
    return [name for tool in TOOLS if tool in tools for name in names.get(tool, ())]
