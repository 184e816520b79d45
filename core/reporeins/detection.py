"""From what the plugins found to the config that `init` proposes."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reporeins.api import Signal
from reporeins.api.survey import ancestors

ROLES = ("install", "build", "test", "lint", "typecheck")
AREAS = ("back", "front", "infra", "ops")
MAX_AREAS = 2
"""Each area lists its agents and skills in every session, so more are the user's choice."""
MAX_PACKAGES = 3
"""Past this many nested packages, a chain of their commands is too long to be of use."""
_PLAIN_FOLDER = re.compile(r"[\w@][\w@+.,()' /-]*")


class Proposal(NamedTuple):
    """The detected part of a config. `name` is empty where no manifest at the root gives one."""

    name: str
    harnesses: tuple[str, ...]
    stacks: tuple[str, ...]
    profiles: tuple[str, ...]
    commands: dict[str, str]


def propose(signals: Sequence[Signal]) -> Proposal:
    def of(kind: str) -> list[Signal]:
        return [signal for signal in signals if signal.kind == kind]

    return Proposal(
        name=next((signal.name for signal in of("name") if not signal.folder), ""),
        harnesses=tuple(sorted({signal.name for signal in of("harness")})),
        stacks=tuple(sorted({signal.name for signal in of("stack")})),
        profiles=("core", *_areas(of("profile"))),
        commands=_commands(of("command")),
    )


def _areas(signals: Iterable[Signal]) -> list[str]:
    """Applications before what deploys them; a third party's areas by weight of evidence."""
    votes = Counter(signal.name for signal in signals if signal.name != "core")
    ranked = [area for area in AREAS if area in votes]
    ranked += [area for area, _ in votes.most_common() if area not in AREAS]
    return ranked[:MAX_AREAS]


def _commands(signals: Iterable[Signal]) -> dict[str, str]:
    found: dict[str, list[Signal]] = {role: [] for role in ROLES}
    for signal in signals:
        # A folder's name ends up in a shell line and in agents' instructions.
        if signal.value and (not signal.folder or _PLAIN_FOLDER.fullmatch(signal.folder)):
            found.setdefault(signal.name, []).append(signal)
    chosen = {role: _chosen(candidates) for role, candidates in found.items()}
    # A nested package whose command is proposed needs its own dependencies too.
    used = {signal.folder for signals in chosen.values() for signal in signals}
    chosen["install"] = [signal for signal in found["install"] if signal.folder in used]
    return {role: _from_root(signals) for role, signals in chosen.items() if signals}


def _chosen(signals: Sequence[Signal]) -> list[Signal]:
    """Those that no command further up covers; the root's alone where that leaves too many."""
    present = {(signal.folder, signal.toolchain) for signal in signals}
    outermost = [
        signal
        for signal in signals
        if not any(
            (above, toolchain) in present
            for above in ancestors(signal.folder)
            for toolchain in ("", signal.toolchain)
        )
    ]
    few = len({signal.folder for signal in outermost} - {""}) <= MAX_PACKAGES
    return [signal for signal in outermost if few or not signal.folder]


def _from_root(signals: Iterable[Signal]) -> str:
    folders: dict[str, dict[str, None]] = {}
    for signal in sorted(signals, key=lambda signal: signal.folder):
        folders.setdefault(signal.folder, {})[signal.value] = None
    lines = {folder: " && ".join(values) for folder, values in folders.items()}
    return " && ".join(
        f"(cd {shlex.quote(folder)} && {line})" if folder else line
        for folder, line in lines.items()
    )
