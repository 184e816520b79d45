"""What a commit must not bring. Whatever the project already holds passes."""

from __future__ import annotations

import os
import re

from reporeins_runtime import leftovers, secrets
from reporeins_runtime.advice import is_authored, is_test
from reporeins_runtime.event import Verdict
from reporeins_runtime.programs import output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .snapshot import Snapshot, Version

PACKAGE = "reporeins_guard_commit"
ENOUGH_HISTORY = 5
MOST_PER_FILE = 5
_LOCKFILES = (".lock", ".lockb", "-lock.json", "-lock.yaml", "lock.json", "shrinkwrap.json", ".sum")
_CONVENTIONAL = r"([A-Za-z]+)(?:\([^()]+\))?!?: +\S"
_WRITTEN_BY_GIT = ("Merge ", "Revert ", "Reapply ", "fixup! ", "squash! ", "amend! ", "Squashed ")
_INSTEAD = {
    "commit.secret": "Move it to a `.env` file that git ignores, and stage the file again.",
    "commit.size": "Leave it out, keep it in Git LFS, or raise `commit.max_file_kb`.",
    "commit.debug": "Take it out, and stage the file again.",
    "commit.print": "Take it out unless the program should print it.",
}


def check_files(snapshot: Snapshot, settings: dict[str, Any]) -> list[Verdict]:
    verdicts = list(_against(snapshot, "", settings))
    merging = ("git", "rev-parse", "-q", "--verify", "MERGE_HEAD")
    if verdicts and (other := output(snapshot.top, *merging, check=False)):
        new_to_both = {verdict.reason for verdict in _against(snapshot, other, settings)}
        return [verdict for verdict in verdicts if verdict.reason in new_to_both]
    return verdicts


def _against(snapshot: Snapshot, base: str, settings: dict[str, Any]) -> Iterator[Verdict]:
    limit = settings["max_file_kb"]
    for path, new, old in snapshot.files(base):
        found = list(_faults(path, new, old))[:MOST_PER_FILE]
        grew = old.size <= limit * 1000 < new.size and not path.lower().endswith(_LOCKFILES)
        if grew and not snapshot.is_in_lfs(path):
            size = -(-new.size // 1000)
            found.append(("commit.size", f"{path} is {size} kB, over the limit of {limit} kB."))
        for rule, reason in found:
            action = {"commit.print": "note", "commit.size": "ask"}.get(rule, "deny")
            file = os.path.join(snapshot.top, path)
            yield Verdict(action, rule, secrets.mask(reason), _INSTEAD[rule], path=file)


def _faults(path: str, new: Version, old: Version) -> Iterator[tuple[str, str]]:
    if found := secrets.find(new.text, in_test=is_test(path)):
        known = {_value(old, secret) for secret in secrets.find(old.text)}
        for secret in found:
            if _value(new, secret) not in known:
                yield "commit.secret", f"{path}:{secret.line} has {secret.kind}."
    if not is_authored(path):
        return
    for rule, what, find in (
        ("commit.debug", "a breakpoint or a focused test", leftovers.halts),
        ("commit.print", "debug output", leftovers.prints),
    ):
        lines = find(path, new.text)
        known = {line for _, line in find(path, old.text)} if lines else set()
        for index, line in lines:
            if line not in known:
                yield rule, f"{path}:{index + 1} has {what}."


def _value(version: Version, secret: secrets.Secret) -> str:
    return "".join(version.text[secret.start : secret.end].split())


def check_subject(subject: str, top: str, settings: dict[str, Any], unsure: str) -> list[Verdict]:
    """`unsure` is the action where the history is too short to show the project's style."""
    types = settings["types"]
    if settings["messages"] == "any" or not subject or subject.startswith(_WRITTEN_BY_GIT):
        return []
    if _follows(subject, types):
        return []
    action = "deny"
    if settings["messages"] == "auto":
        log = ("log", "-30", "--no-merges", "--no-show-signature", "--format=%s")
        history = output(top, "git", *log, check=False).splitlines()
        if len(history) < ENOUGH_HISTORY:
            action = unsure
        elif sum(_follows(earlier, types) for earlier in history) < 0.7 * len(history):
            return []
    reason = "The subject is not a Conventional Commit."
    instead = (
        f"Write `type: summary` or `type(scope): summary`, with one of {', '.join(types)}. "
        "A project with another style sets `commit.messages: any`."
    )
    return [Verdict(action, "commit.message", reason, instead)]


def _follows(subject: str, types: list[str]) -> bool:
    match = re.match(_CONVENTIONAL, subject)
    return bool(match and match[1].lower() in map(str.lower, types))
