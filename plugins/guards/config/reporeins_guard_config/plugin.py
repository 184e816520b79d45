"""Registers the config guard."""

from reporeins.api import Hook, Runtime, hookimpl


@hookimpl
def reporeins_runtime() -> Runtime:
    from .runtime.rules import RULES

    target = f"{__package__}.runtime.guard:check"
    hook = Hook("before_tool", target, on=("shell", "change"), guard=True)
    return Runtime(str(__package__), (hook,), rules=RULES.summaries)
