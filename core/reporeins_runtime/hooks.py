"""Runs one hook of the manifest, and turns its failure into a verdict."""

from __future__ import annotations

import sys

from .deadline import Overdue, within
from .errors import Refusal
from .event import Verdict
from .policy import FAILED
from .workspace import RUNTIME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .event import Event
    from .workspace import Workspace

ACTIONS = ("ask", "deny", "note", "resume")
REPAIR = "Tell the user to run `reporeins doctor`; `reporeins compile --force` renews the runtime."


def run(hook: dict[str, Any], event: Event) -> list[Verdict]:
    """Its verdicts. A failure adds one: an `ask` for a guard, and otherwise `failed`."""
    module = hook["target"].partition(":")[0]
    found: list[Verdict] = []

    def collect() -> None:
        answer = _load(event.workspace, hook["target"])(event)
        for verdict in [answer] if isinstance(answer, Verdict) else answer or ():
            if not isinstance(verdict, Verdict) or verdict.action not in ACTIONS:
                raise TypeError(f"a hook gives Verdicts, whose actions are {', '.join(ACTIONS)}")
            found.append(verdict)

    try:
        within(hook["timeout"], collect)
        return found
    except Overdue:
        cause = f"it took more than {hook['timeout']:g} s"
        instead = "Try a smaller call. If that fails too, tell the user to run `reporeins doctor`."
    except (Exception, SystemExit) as error:
        cause, instead = describe(error), REPAIR
    if module.endswith(".py"):
        module = f".reporeins/hooks/{module}"
        instead = "Tell the user to mend that file and run `reporeins compile`."
    action, kind = ("ask", "guard") if hook["guard"] else ("failed", "hook")
    return [
        *found,
        Verdict(action, FAILED, f"The {kind} {module} could not run: {cause}.", instead),
    ]


def describe(error: BaseException) -> str:
    """An error in one line, with the place that raised it."""
    if isinstance(error, Refusal):
        return f"{error.file} {error.cause}".strip()
    trace, place = error.__traceback__, ""
    while trace:
        name = trace.tb_frame.f_code.co_filename.replace("\\", "/")
        if "reporeins" in name:
            place = f" ({name.rpartition('/')[2]}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"


def _load(workspace: Workspace, target: str) -> Any:
    """A plugin's function, or for `NAME.py:function`, the project's."""
    file, _, function = target.partition(":")
    if not file.endswith(".py"):
        return workspace.load(target)
    name = f"reporeins_hook_{file[:-3]}"
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = workspace.path(".reporeins", "hooks", file)
    with open(workspace.path(RUNTIME, "hooks", file), "rb") as source:
        exec(compile(source.read(), module.__file__, "exec", dont_inherit=True), vars(module))
    return getattr(module, function)
