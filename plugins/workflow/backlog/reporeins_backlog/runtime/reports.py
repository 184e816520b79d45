"""What a subagent hands back about a task, kept beside it for the governance gate."""

from __future__ import annotations

import json
import os

from reporeins_runtime.errors import Refusal
from reporeins_runtime.store import read_text, write_text

from .schema import COUNT, FILLED, TEXT, TEXTS, faults, fields
from .tasks import COMMAND, FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace

CHECK = fields({"command": FILLED, "exit_code": {"type": "integer"}}, {"output": TEXT})
SCHEMA = fields(
    {
        "status": {"type": "string", "enum": ["done", "partial", "blocked"]},
        "files": {**TEXTS, "description": "the files that changed"},
        "verification": {"type": "array", "items": CHECK, "description": "the checks that ran"},
        "memory_sync": {**FILLED, "description": "what went into memory, or why nothing did"},
    },
    {"summary": TEXT, "tokens": COUNT, "version": {"type": "integer", "enum": [1]}},
)


def path(task: str) -> str:
    return f"{FOLDER}/reports/{task}.json"


def parse(text: str, file: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"is not JSON: {error.msg}", file, error.lineno) from None
    except RecursionError:
        raise Refusal("is nested too deeply", file) from None


def validate(report: Any, file: str = "") -> None:
    found = list(faults(report, SCHEMA, "report"))
    if not found and report["status"] == "done":
        codes = [check["exit_code"] for check in report["verification"]]
        if not codes or any(codes):
            found.append("a report that says done needs verification, all with exit_code 0")
    if found:
        raise Refusal("; ".join(found), file, remedy=f"See `{COMMAND} schema`.")


def read(workspace: Workspace, task: str) -> dict[str, Any] | None:
    text = read_text(workspace.path(path(task)))
    if text is None:
        return None
    report: dict[str, Any] = parse(text, path(task))
    validate(report, path(task))
    return report


def write(workspace: Workspace, task: str, report: dict[str, Any]) -> None:
    file = workspace.path(path(task))
    if workspace.relative(os.path.realpath(file)) is None:
        raise Refusal("is behind a link that leaves the repository", path(task))
    write_text(file, json.dumps(report, indent=2) + "\n")
