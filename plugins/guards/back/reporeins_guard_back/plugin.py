"""Registers the notes on code."""

from reporeins.api import Hook, Runtime, hookimpl

RULES = {
    "back.debug": "A breakpoint, a focused test or debug output",
    "back.swallowed": "An error that is caught and dropped without a word",
    "back.any": "One more `any` in a TypeScript file that has several",
}


@hookimpl
def reporeins_runtime() -> Runtime:
    hook = Hook("after_tool", f"{__package__}.runtime.notes:check", on=("change",))
    return Runtime(str(__package__), (hook,), rules=RULES)
