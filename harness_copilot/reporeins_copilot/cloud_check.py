"""Checks the cloud agent's setup workflow, which the user may have edited."""

import re
from collections.abc import Iterator
from typing import Any

from reporeins.api import Finding
from reporeins.api.tree import Tree

from .cloud import JOB, OTHER_SPELLING, PATH

HONOURED = ("steps", "permissions", "runs-on", "services", "snapshot", "timeout-minutes")
MAX_MINUTES = 59


def findings(tree: Tree) -> Iterator[Finding]:
    """What the cloud agent would pass over without a word."""
    if tree.exists(PATH):
        for code, message, line, remedy in _faults(tree.read(PATH) or b""):
            yield Finding(f"copilot.setup-{code}", "warning", message, PATH, line, remedy)
    elif tree.exists(OTHER_SPELLING):
        message, remedy = (
            "the cloud agent looks for a name that ends in .yml",
            f"Rename it to {PATH}.",
        )
        yield Finding("copilot.setup-name", "warning", message, OTHER_SPELLING, 0, remedy)


def _faults(content: bytes) -> Iterator[tuple[str, str, int, str]]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        root = YAML().compose(content)
    except (YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"is not valid YAML: {getattr(error, 'problem', 'it cannot be read')}"
        yield "syntax", message, mark.line + 1 if mark else 0, "Correct it: none of its steps runs."
        return
    line, node = _keys(root).get("jobs", (1, None))
    jobs = _keys(node)
    if JOB not in jobs:
        yield "job", f"has no job named {JOB}", line, "Give the job that name, in lower case."
        return
    for name in jobs:
        if name != JOB:
            remedy = f"Move its steps into {JOB}, the file's only job."
            yield "job", f"the cloud agent does not run the job '{name}'", jobs[name][0], remedy
    settings = _keys(jobs[JOB][1])
    if "steps" not in settings:
        yield "steps", "the job has no steps", jobs[JOB][0], "List them under `steps`."
    for key, (line, node) in settings.items():
        if key not in (*HONOURED, "name"):
            remedy = f"Set it on the steps, or remove it. It honours {', '.join(HONOURED)}."
            yield "key", f"the cloud agent ignores the job's '{key}'", line, remedy
        elif key == "timeout-minutes" and not (node.id == "scalar" and _fits(node.value)):
            message = f"timeout-minutes is not a number from 1 to {MAX_MINUTES}"
            yield "timeout", message, line, f"Set it to {MAX_MINUTES} or less."


def _keys(node: Any) -> dict[str, tuple[int, Any]]:
    """The line and the value's node of each key, or nothing where `node` is no mapping."""
    pairs = node.value if node is not None and node.id == "mapping" else ()
    return {
        key.value: (key.start_mark.line + 1, value) for key, value in pairs if key.id == "scalar"
    }


def _fits(minutes: str) -> bool:
    return re.fullmatch(r"[1-9]\d?", minutes) is not None and int(minutes) <= MAX_MINUTES
