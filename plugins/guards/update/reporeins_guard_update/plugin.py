"""Registers the note on newer versions."""

from reporeins.api import Hook, Runtime, hookimpl

RULES = {
    "update.available": "The installed reporeins or a catalog is newer than the lock",
}


@hookimpl
def reporeins_runtime() -> Runtime:
    hook = Hook("session_start", f"{__package__}.runtime.nudge:check")
    return Runtime(str(__package__), (hook,), rules=RULES)
