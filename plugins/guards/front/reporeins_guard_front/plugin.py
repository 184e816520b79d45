"""Registers the notes on user interfaces."""

from reporeins.api import Hook, Runtime, hookimpl

RULES = {
    "front.accessibility": "Markup or styles that shut out keyboards, zoom or screen readers",
    "front.template": "Filler text, dead links and stock gradients",
    "front.colour": "A colour that DESIGN.md does not list",
}


@hookimpl
def reporeins_runtime() -> Runtime:
    hook = Hook("after_tool", f"{__package__}.runtime.notes:check", on=("change",))
    return Runtime(str(__package__), (hook,), rules=RULES)
