"""Registers the note on stray documents."""

from reporeins.api import Hook, Runtime, hookimpl

RULES = {
    "docs.stray": "A new report or scratch document outside the documentation",
}


@hookimpl
def reporeins_runtime() -> Runtime:
    hook = Hook("after_tool", f"{__package__}.runtime.notes:check", on=("change", "shell"))
    return Runtime(str(__package__), (hook,), rules=RULES)
