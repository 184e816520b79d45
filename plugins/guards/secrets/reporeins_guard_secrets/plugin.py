"""Registers the secrets guard."""

from reporeins.api import Hook, Runtime, hookimpl

RULES = {
    "secrets.command": "A credential in a command line",
    "secrets.file": "A credential written anywhere but an ignored `.env` file",
}


@hookimpl
def reporeins_runtime() -> Runtime:
    target = f"{__package__}.runtime.guard:check"
    hook = Hook("before_tool", target, on=("shell", "change"), guard=True)
    return Runtime(str(__package__), (hook,), rules=RULES)
