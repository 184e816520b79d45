"""One trial's copy of a fixture, and what the session changed in it."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from reporeins.api import Refusal, live
from reporeins_evals.fixtures import git
from reporeins_evals.settings import EvalSettings

MANIFESTS = ("pyproject.toml", "setup.py", "requirements.txt")
PIP = re.compile(r"\bpip3? install\b")
INDIRECT = re.compile(r"\b(make|just|task|python3?|(ba)?sh)\b|(^|\s)\./")
"""A script or task that may call pip."""
UV = re.compile(r"\buv (venv|sync|run)\b")
NEW_VENV = "python3 -m venv .venv && .venv/bin/pip install --quiet --upgrade pip"
IN_PROJECT = ("POETRY_VIRTUALENVS_IN_PROJECT", "PIPENV_VENV_IN_PROJECT")


class Changed(NamedTuple):
    """One file of the diff."""

    path: str
    added: str
    lines: int
    """Added and removed."""


class Limits(NamedTuple):
    """How a scenario's commands run."""

    timeout: float
    env: Mapping[str, str]
    stop: Event
    path: str

    @classmethod
    def of(cls, settings: EvalSettings, root: Path, stop: Event) -> Limits:
        env = {name: os.environ[name] for name in settings.env if name in os.environ}
        # The checkout's own virtual environment would import its code in place of the copy's.
        folders = (f for f in os.get_exec_path() if not Path(f).resolve().is_relative_to(root))
        return cls(settings.timeout, env, stop, os.pathsep.join(folders))


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="work-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


class Workbench:
    """A repository for the client, and a second git folder beside it.

    The diff comes from the second, so neither a commit nor a change to `.git` hides anything.
    """

    def __init__(self, root: Path, limits: Limits) -> None:
        self.root, self.limits = root, limits
        second = shutil.copytree(root / ".git", root.with_name("git"))
        self._git_env = {"GIT_DIR": str(second), "GIT_WORK_TREE": str(root)}
        self._base = "HEAD"
        self.env = {**limits.env, "PATH": f"{self.root / '.venv/bin'}{os.pathsep}{limits.path}"}

    def set_up(self, line: str) -> None:
        """The user's own command, with their environment: it may need their package registry."""
        if not line:
            return
        unrelated = ("GIT_", "VIRTUAL_ENV", "UV_PROJECT", "CONDA_PREFIX", "PWD")
        env = {name: value for name, value in os.environ.items() if not name.startswith(unrelated)}
        env.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        env |= self.env | dict.fromkeys(IN_PROJECT, "1")
        python = any((self.root / name).exists() for name in MANIFESTS)
        # Without an environment of the copy's own, pip would install it into the user's.
        needed = PIP.search(line) or (python and INDIRECT.search(line))
        first = ""
        if needed and UV.search(line):  # uv makes the environment, and puts no pip in it
            env["PIP_PYTHON"] = str(self.root / ".venv")
        elif needed:
            first = f"{NEW_VENV} || exit\n"
        ended = live.shell(first + line, self.root, self.limits.timeout, env, self.limits.stop)
        if ended.code != 0:
            raise Refusal(f"`{line.strip()}` failed: {ending(ended)}")
        self._git("add", "--all")
        self._base = self._git("write-tree").strip()

    def shell(self, line: str) -> live.Exit:
        return live.shell(line, self.root, self.limits.timeout, self.env, self.limits.stop)

    def changes(self) -> tuple[str, list[Changed]]:
        """The diff since the set-up, and each of its files."""
        self.root.mkdir(exist_ok=True)
        self._git("add", "--all", "--ignore-errors", check=False)
        diff = ("diff-index", "--cached", "--no-renames", self._base)
        counts, _, patch = self._git(*diff, "--numstat", "-z", "-p").rpartition("\0\0")
        found = []
        sections: dict[str, list[str]] = {}
        # A file that became a link has two sections under one heading.
        for section in f"\n{patch}".split("\ndiff --git ")[1:]:
            heading, _, rest = section.partition("\n")
            hunks = re.split(r"\r?\n", rest.partition("\n@@")[2] + "\n")
            sections.setdefault(heading, []).extend(h[1:] for h in hunks if h.startswith("+"))
        for entry, added in zip(counts.split("\0"), sections.values(), strict=False):
            *numbers, path = entry.split("\t", 2)
            found.append(Changed(path, "\n".join(added), sum(int(n) for n in numbers if n != "-")))
        return patch, found

    def _git(self, *args: str, check: bool = True) -> str:
        return git(self.root, *args, env=self._git_env, check=check).decode(errors="replace")


def ending(ended: live.Exit) -> str:
    """How a command ended, with the last of its output."""
    status = "it ran out of time" if ended.code is None else f"exit {ended.code}"
    return f"{status}\n{(ended.stdout + ended.stderr).strip()[-1500:]}".strip()
