"""The lines that we add to git's hooks."""

import os
import re
import shlex

from reporeins.api import Block, Refusal
from reporeins.api.tree import Tree

from .places import CHAINED, Repository, is_framework, start_of

_STAGED, _MESSAGE = "--staged", '--message "$1"'
_SHELL = re.compile(rb"#![^\n]*\b(?:ba|da|k|z|a)?sh\b")
# On a branch without the runtime, and after an uninstall, this does nothing.
_LINES = """\
if [ -f {module} ]; then
  (
    for python in python3 python py; do
      if "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null; then
        exec "$python" -I -S {launcher} check-commit {options}
      fi
    done
    echo 'reporeins: checking a commit needs Python 3.9 or later on PATH.' >&2
    exit 1
  ) || exit 1
fi"""


def blocks(repository: Repository) -> tuple[list[Block], list[Refusal]]:
    """Our lines for each hook that can take them, and what the user must wire by hand."""
    _check_folder(repository)
    early, late = _slot(repository, "pre-commit"), _slot(repository, "commit-msg")
    # The index is still there when git checks the message, so one hook can do the work of both.
    late_options = _MESSAGE if early else f"{_STAGED} {_MESSAGE}"
    wanted = [(early, _STAGED), (late, late_options)]
    found = [_block(repository, name, options) for name, options in wanted if name]
    if late:
        return found, []
    cause = "is not a plain, executable shell script, so it was left alone"
    remedy = f"Have it run: {_by_hand(repository, late_options)}"
    return found, [Refusal(cause, str(repository.scripts / "commit-msg"), remedy=remedy)]


def _check_folder(repository: Repository) -> None:
    folder = repository.hooks
    if folder.exists() and not folder.is_dir():
        raise Refusal("core.hooksPath turns git's hooks off", remedy="Unset it, then try again.")
    inside = folder.is_relative_to(repository.top) or folder.is_relative_to(repository.git_dir)
    if not inside and not Tree(repository.root).git("config", "--local", "core.hooksPath"):
        raise Refusal(
            "holds the hooks of other repositories too, so it was left alone",
            str(folder),
            remedy="Give this one its own with `git config core.hooksPath .githooks`, or have the "
            f"shared commit-msg hook run: {_by_hand(repository, f'{_STAGED} {_MESSAGE}')}",
        )


def _slot(repository: Repository, hook: str) -> str | None:
    """The file that can take our lines for this hook."""
    name = hook + CHAINED * is_framework(repository.scripts / hook)
    script = repository.scripts / name
    if script.is_symlink() or script.is_dir():
        return None
    if repository.uses_husky or not script.exists():
        return name
    start = start_of(script)
    is_shell = _SHELL.match(start) or not (start.startswith(b"#!") or b"\0" in start)
    return name if is_shell and os.access(script, os.X_OK) else None


def _block(repository: Repository, name: str, options: str) -> Block:
    text = _LINES.format(
        module=_path(repository, f"runtime/{__package__}/command.py"),
        launcher=_path(repository, "run.py"),
        options=options,
    )
    if repository.uses_husky:
        return Block(name, text)
    return Block(name, text, executable=True, preamble="#!/bin/sh\n")


def _by_hand(repository: Repository, options: str) -> str:
    return f"python3 {_path(repository, 'run.py')} check-commit {options}"


def _path(repository: Repository, name: str) -> str:
    """As a hook finds it: git runs them at the top of the work tree."""
    folder = repository.root.resolve().relative_to(repository.top)
    return shlex.quote(f"./{(folder / '.reporeins' / name).as_posix()}")
