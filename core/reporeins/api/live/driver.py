"""What a harness plugin supplies so that its client can run headless."""

import json
import re
import shutil
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from threading import Event
from typing import Any, NamedTuple, Protocol

from attrs import Factory, frozen

from reporeins.api.declarations import Harness
from reporeins.api.live.steps import Action, Step

_TARGETS = (
    *("command", "pattern", "file_path", "filePath", "path", "patch", "patchText", "url", "query"),
    *("subagent_type", "agent_type", "agent", "skill", "name", "id", "goal"),
)


@frozen
class Job:
    """One headless session. The client may change `root`, so give it a copy."""

    root: Path
    prompt: str
    script: Sequence[Step] | None = None
    """The scripted model's steps. None calls the real model, with the user's key, at a cost."""
    folder: str = ""
    """Where the client starts, below `root`."""
    command: str = ""
    """A slash command to start; `prompt` is then its arguments. Not every client expands it."""
    model: str = ""
    timeout: float = 120
    max_turns: int | None = None
    """Where the client has no such limit, it is stopped soon after this many tool calls."""
    max_cost: float | None = None
    """In US dollars. It can be passed by a request or so."""
    read_only: bool = False
    sandbox: bool = True
    """Use the client's optional sandbox, where this machine supports it."""
    env: Mapping[str, str] = Factory(dict)
    """Added to the otherwise empty environment."""
    home: Mapping[str, str] = Factory(dict)
    """Files to put in the fresh home folder, by relative path."""
    stop: Event | None = None
    """Once set, the client is killed, and the result is an error."""


@frozen
class Session:
    """A job about to start."""

    job: Job
    version: str
    home: Path
    """Fresh, and removed afterwards: the place for the client's settings and reports."""
    url: str
    """The scripted model's address; empty for the real one."""

    def path(self, relative: str) -> str:
        return str(self.job.root / relative)


@frozen
class Launch:
    """How to start the client."""

    args: Sequence[str]
    env: Mapping[str, str] = Factory(dict)
    stdin: str = ""
    files: Mapping[str, str] = Factory(dict)
    """Written into the home folder first."""


class Call(NamedTuple):
    """A tool call in the client's own terms. Text in place of arguments is a free-form call."""

    name: str
    arguments: Mapping[str, Any] | str
    namespace: str = ""


@frozen
class ToolUse:
    """One call in a session's trace."""

    kind: str
    """read, search, edit, shell, web, delegate or skill; empty for any other tool."""
    name: str
    """The client's name for the tool."""
    target: str = ""
    """The command, path, pattern, agent or skill."""
    output: str = ""
    failed: bool = False

    @classmethod
    def of(
        cls, kinds: Mapping[str, str], name: str, arguments: object, output: str, failed: bool
    ) -> ToolUse:
        """From a native call, given the kind of each tool. A patch's target is its first file."""
        given = arguments if isinstance(arguments, dict) else {"patch": arguments}
        target = next((str(given[key]) for key in _TARGETS if given.get(key)), "")
        patched = re.search(r"^\*\*\* \w+ File: (.*)", target, re.M)
        kind = kinds.get(name, "")
        return cls(kind, name, patched[1] if patched and kind == "edit" else target, output, failed)


@frozen(kw_only=True)
class Report:
    """What a client says about a session."""

    text: str = ""
    """The final answer, without reasoning."""
    trace: Sequence[ToolUse] = ()
    model: str = ""
    input_tokens: int = 0
    """Cached ones included."""
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars, where the client knows it."""
    error: str = ""
    """Why the session did not finish; empty if it did."""
    capped: bool = False
    """The error is the job's own limit on time, turns or cost."""


class Driver(Protocol):
    """Starts one client and translates for it. It runs nothing itself."""

    program: str
    """The name to look for on PATH. It answers `--version`."""
    install: str
    """The shell line that installs it."""
    keys: tuple[str, ...]
    """The variables that a real model needs: all that is passed on of the user's credentials."""
    reports_cost: bool
    """Whether the client knows its cost as it goes. Without that, `max_cost` cannot hold."""
    settings: str
    """The client's folder in a home folder, such as `.myclient`."""
    servers: Mapping[str, str]
    """Globs of the project's files in which it finds MCP servers, each with the top-level key
    that lists them. An empty key stands for the whole file."""

    def sandbox(self) -> str:
        """What confines a session's commands on this machine; empty where nothing does."""

    def launch(self, session: Session) -> Launch:
        """Start in a trusted project, without prompts, updates or telemetry."""

    def calls(self, step: Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        """The calls that carry out a step, one a request, given the names of the tools on offer."""

    def report(self, stdout: str, session: Session) -> Report:
        """Read the output, which may be unfinished or cut short."""


def can_sandbox(*helpers: str) -> bool:
    """Whether this is macOS, or Linux with bubblewrap and these other programs."""
    found = all(map(shutil.which, ("bwrap", *helpers)))
    return sys.platform == "darwin" or (sys.platform == "linux" and found)


def driver_of(harness: Harness) -> Driver | None:
    """The harness's driver, or None where its client cannot run headless."""
    driver: Driver | None = resolve_name(harness.driver) if harness.driver else None
    return driver


def json_lines(text: str) -> list[dict[str, Any]]:
    """The lines that are JSON objects."""
    found = []
    for line in text.split("\n"):
        if line.startswith("{"):
            try:
                found.append(json.loads(line))
            except ValueError:
                continue
    return found


def json_file(path: Path) -> dict[str, Any]:
    """The object in a file; empty while the file is missing or half written."""
    try:
        found = json.loads(path.read_bytes())
    except OSError, ValueError:
        return {}
    return found if isinstance(found, dict) else {}
