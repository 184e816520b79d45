"""The commands that the runtime itself brings."""

from reporeins.api import Command

COMMANDS = (
    Command(
        "allow",
        "Let one stopped call through, as a human.",
        "reporeins_runtime.allow:define",
        vendored=True,
    ),
    Command(
        "guard",
        "Test a command, or see the guards' rules and log.",
        "reporeins_runtime.guard:define",
        vendored=True,
    ),
)
