"""Documents that an agent writes for itself, and that nobody will keep up."""

from __future__ import annotations

import os

from reporeins_runtime.advice import first_time, is_authored, is_test, suffix_of
from reporeins_runtime.event import Verdict
from reporeins_runtime.rulebook import ask_git, word_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event

_EXPECTED = word_set(
    """readme changelog changes history news license licence copying notice authors maintainers
    contributing contributors code_of_conduct security support governance releasing roadmap index
    architecture design development install upgrading agents claude gemini skill"""
)
_REPORT_WORDS = word_set(
    """summary report notes todo plan findings analysis progress status scratch temp tmp draft
    complete completed implementation fix fixes results walkthrough"""
)
_HOMES = word_set(
    """doc docs documentation wiki adr adrs rfcs specs plans content posts _posts blog pages
    templates examples"""
)


def check(event: Event) -> Iterator[Verdict]:
    for file in _written(event):
        path = event.workspace.relative(file)
        if path and _is_stray(path) and _is_new(file) and first_time(event, f"docs.stray {path}"):
            yield Verdict(
                "note",
                "docs.stray",
                f"{path} is a new document outside the project's documentation.",
                "Unless the user asked for it, delete it: report in your reply, and put what "
                "should last into an existing page.",
                path=file,
            )


def _written(event: Event) -> list[str]:
    if event.command is None:
        return [change.path for change in event.changes if not change.deleted]
    if not any(suffix in event.command.lower() for suffix in (".md", ".txt")):
        return []
    effects = event.script.effects
    return [e.path for e in effects if e.action in ("write", "append") and not e.call.remote]


def _is_stray(path: str) -> bool:
    *folders, name = path.lower().split("/")
    stem, suffix = name.partition(".")[0], suffix_of(name)
    if suffix not in ("md", "txt") or stem in _EXPECTED or not stem:
        return False
    if not is_authored(path) or is_test(path) or _HOMES.intersection(folders):
        return False
    words = stem.replace("-", " ").replace("_", " ").split()
    return bool(_REPORT_WORDS.intersection(words)) or (suffix == "md" and not folders)


def _is_new(file: str) -> bool:
    """Whether git would offer to add it: neither tracked nor ignored."""
    folder, name = os.path.split(file)
    return bool(ask_git(folder, "ls-files", "--others", "--exclude-standard", "--", name))
