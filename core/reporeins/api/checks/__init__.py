"""What implementations of `reporeins_validate` share.

def reporeins_validate(compilation):
    return gather(compilation, check_settings, check_sizes)
"""

from collections.abc import Callable, Iterable, Sequence

from reporeins.api import Finding, Refusal
from reporeins.api.compilation import Compilation

Check = Callable[[Compilation], Iterable[Finding]]
RECOMPILE = "Run `reporeins compile`."
"""The remedy of a finding that `doctor --fix` repairs without an edit."""


def gather(compilation: Compilation, *checks: Check) -> list[Finding]:
    """Every check's findings. A file that stops one check does not hide the others'."""
    found: list[Finding] = []
    for check in checks:
        try:
            found.extend(check(compilation))
        except Refusal as refusal:
            found.append(unreadable(refusal))
    return found


def unreadable(refusal: Refusal) -> Finding:
    remedy = refusal.remedy or "Correct it: clients skip a file that they cannot read."
    return Finding("file.unreadable", "warning", refusal.cause, refusal.file, refusal.line, remedy)


def step(harness: str, text: str) -> Finding:
    """Something that the user has still to do on this machine. It does not lower the score."""
    return Finding(
        f"{harness}.step", "info", f"{harness}: still to do on this machine", remedy=text
    )


def some(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
