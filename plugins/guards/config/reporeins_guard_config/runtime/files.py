"""Judges a change to one file."""

from __future__ import annotations

import os

from reporeins_runtime.shell.places import Links

from . import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Call
    from reporeins_runtime.workspace import Workspace


class File:
    """A path, and what protects it."""

    def __init__(self, path: str, workspace: Workspace, links: Links) -> None:
        self.path = path
        self.workspace = workspace
        self.rule: str | None = None
        self.shared = False
        """Only some of its sections are protected."""
        for form in dict.fromkeys((path, links.follow(path))):
            if names.may_be_protected(form.lower().replace("\\", "/")):
                self._place(form)

    def _place(self, path: str) -> None:
        relative = self.workspace.relative(path)
        home = os.path.join(os.path.expanduser("~"), ".")
        if relative and names.is_foreign(relative.lower()):
            return
        if relative and names.is_shared(relative.lower()):
            self.shared = True
            self.rule = "config.guards" if ".vscode" in relative.lower() else "config.checks"
        elif relative:
            self.rule = self.rule or names.rule_for(relative.lower())
        elif path.startswith(home) and not self.rule:
            rule = names.rule_for_place(path[len(home) - 1 :].lower().replace("\\", "/"))
            self.rule = rule if rule == "config.guards" else None

    def verdict(self, call: Call | None = None) -> Verdict:
        from .rules import RULES

        shown = self.workspace.relative(self.path) or self.path
        return RULES.verdict(self.rule or "", f"Changing {shown[:200]}", call, self.path)

    def changed_by(self, content: str | None, pairs: Sequence[tuple[str, str]], clue: str) -> bool:
        """For a shared file: by its new text, else by replacements, else by the edit's words."""
        from .sections import Settings, read

        name, text = os.path.basename(self.path).lower(), read(self.path)
        before = Settings(name, text)
        after = _replaced(text, pairs) if content is None else content
        if after is None:
            return before.is_named_in(clue)
        now = Settings(name, after)
        if before.readable == now.readable:
            return before.differs(now)
        lines = set(text.splitlines()) ^ set(after.splitlines())
        return (before if before.readable else now).is_named_in("\n".join(lines))


def _replaced(text: str, pairs: Sequence[tuple[str, str]]) -> str | None:
    for pair in pairs:
        old, new = (side.replace("\r\n", "\n") for side in pair)
        if not old or old not in text or text.count(old) * len(new) > 1 << 23:
            return None
        text = text.replace(old, new)
    return text if pairs else None


def judge_changes(event: Event) -> Iterator[Verdict]:
    for change in event.changes:
        file = File(change.path, event.workspace, Links())
        if file.shared:
            clue = "\n".join(side for pair in change.replacements for side in pair)
            if file.changed_by("" if change.deleted else change.content, change.replacements, clue):
                yield file.verdict()
        elif file.rule:
            yield file.verdict()
