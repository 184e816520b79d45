"""Registers the command guard."""

from reporeins.api import Hook, Runtime, hookimpl


@hookimpl
def reporeins_runtime() -> Runtime:
    from .runtime.rules import RULES

    hook = Hook("before_tool", f"{__package__}.runtime.guard:check", on=("shell",), guard=True)
    return Runtime(str(__package__), (hook,), rules=RULES.summaries)
