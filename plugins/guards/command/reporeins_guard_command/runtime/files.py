"""Judges what a command line does to files, by where each path really leads."""

from __future__ import annotations

import os

from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.places import Links, below, home, slashed, whole

from . import names
from .rules import RULES
from .target import Target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Effect

BROAD_MODES = ("777", "0777", "666", "000", "0000", "a+rwx", "a+w", "o+w", "ugo+rwx", "a-rwx")
STARTUP_FILES = (".bashrc", ".bash_profile", ".zshrc", ".profile", ".gitconfig")
ASK_GIT = "ask git"


def judge(event: Event, effects: list[Effect]) -> Iterator[Verdict]:
    root = slashed(os.path.realpath(event.workspace.root))
    judges = {"delete": _deletion, "write": _write, "move": _move, "mode": _mode}
    doubtful, links = [], Links()
    for effect in effects:
        target = Target(effect, root, links)
        rule = None if target.disposable else judges.get(effect.action, _change)(target)
        if rule == ASK_GIT:
            doubtful.append(target)
        elif rule:
            yield _verdict(rule, target)
    if doubtful:
        from .worktree import losses

        yield from (_verdict("command.delete-work", t) for t in losses(root, doubtful, effects))


def _verdict(rule: str, target: Target) -> Verdict:
    call = target.effect.call
    shown = (target.relative or target.path).replace(UNKNOWN, "...")[:200]
    program = call.argv[0].replace(UNKNOWN, "...") if call.argv else ">"
    return RULES.verdict(rule, f"`{program}` on {shown}", call, target.effect.path)


def _deletion(target: Target) -> str | None:
    effect, argv = target.effect, target.effect.call.argv
    if argv[:1] == ["rmdir"] and not effect.recursive:
        return None
    if target.unplaced:
        return _unknown(target)
    if target.relative:
        return _in_project(target)
    if target.known and (target.holds_project or names.is_vital(whole(target.path))):
        if effect.recursive and target.local and "**" not in target.path:
            return "command.wipe"
        return "command.delete-work" if target.holds_project else "command.delete-outside"
    if not target.local and _remote_output(target.path):
        return None
    return "command.delete-outside"


def _remote_output(path: str) -> bool:
    name = whole(path).rpartition("/")[2]
    system = path.startswith((*names.SYSTEM_FILES, "/var/log", "/var/lib")) and "/app/" not in path
    return not system and (names.is_generated(path) or names.is_output(name))


def _unknown(target: Target) -> str | None:
    effect = target.effect
    if names.is_generated(target.path) or (not target.local and _remote_output(target.path)):
        return None
    if target.path.endswith(("/build", "/dist", "/coverage", "/target")):
        return None
    many = effect.recursive or effect.pattern or "xargs" in effect.call.wrappers
    return "command.delete-unknown" if many or effect.call.upstream else None


def _in_project(target: Target) -> str | None:
    relative = target.relative
    parts = whole(relative).lower().split("/")
    if names.is_generated(relative):
        return None
    if ".git" in parts:
        if parts[-1].endswith(".lock") or parts[-1] in ("rebase-merge", "rebase-apply"):
            return None
        if parts in ([".git"], [".git", "objects"], [".git", "refs"]):
            return "command.wipe"
        return None if names.is_output(relative) else "command.delete-work"
    if not target.known:
        return None if names.is_output(relative) else _unknown(target)
    if relative.endswith(".tfstate"):
        return "command.delete-work"
    one_file = not (target.effect.pattern or target.effect.recursive)
    return None if one_file and not target.exists else ASK_GIT


def _write(target: Target) -> str | None:
    effect = target.effect
    if target.relative:
        argv = effect.call.argv
        restores = argv[:2] == ["git", "show"] and argv[-1].endswith(":" + target.relative)
        empties = effect.content in ("", "\n") or argv[:1] == ["truncate"] or restores
        return (
            ASK_GIT if empties and target.exists and not names.is_generated(target.path) else None
        )
    if target.path.startswith("/dev/") or target.unplaced:
        return _change(target)
    private = below(target.path, home() + "/.ssh") or target.path.endswith(STARTUP_FILES)
    kept = target.exists and os.path.isfile(target.path) and not names.is_generated(target.path)
    emptied = effect.call.argv[:1] == ["truncate"] or effect.content == ""
    return _change(target) or ("command.overwrite" if private or kept or emptied else None)


def _change(target: Target) -> str | None:
    """Any change to a device or to the system's own files."""
    path = target.path.lower()
    if path.startswith(names.DISKS) or "physicaldrive" in path:
        return "command.disk"
    if target.relative or not target.local or path.startswith("/usr/local/"):
        return None
    system = path.startswith((*names.SYSTEM_FILES, "/proc/sys", "c:/windows/"))
    return "command.overwrite" if system else None


def _move(target: Target) -> str | None:
    if target.effect.call.argv[-1:] == ["/dev/null"]:
        return "command.delete-work" if target.relative else "command.delete-outside"
    if target.relative:
        return "command.delete-work" if target.relative == ".git" else None
    if target.unplaced or (target.holds_project and target.effect.pattern):
        return None
    folder, _, name = target.path.rpartition("/")
    settings = folder == home() and "." not in name[1:]
    if target.holds_project or settings or names.is_vital(whole(target.path)):
        return "command.overwrite"
    return _change(target)


def _mode(target: Target) -> str | None:
    effect = target.effect
    broad = effect.content in BROAD_MODES
    if target.relative or target.unplaced or not target.local or _is_project(target):
        output = names.is_generated(target.relative) or names.is_output(target.relative)
        risky = effect.recursive and (broad or names.is_vital(target.path)) and not output
    else:
        keys = below(target.path + "/.", home() + "/.ssh")
        risky = broad or (effect.recursive and not keys) or names.is_vital(target.path)
        risky = risky or _change(target) is not None
    return "command.permissions" if risky else None


def _is_project(target: Target) -> bool:
    return target.holds_project and os.path.lexists(whole(target.path) + "/.git")
