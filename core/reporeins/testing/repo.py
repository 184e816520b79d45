"""A scratch repository that runs the real CLI."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from click.testing import CliRunner

from reporeins.cli.main import main


class Outcome(NamedTuple):
    """How a command ended."""

    code: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        return json.loads(self.out)

    def ok(self) -> Outcome:
        """Fails the test, with the output, unless the command exited with 0."""
        assert self.code == 0, f"exit {self.code}\n{self.out}\n{self.err}"
        return self


class Repo:
    """A folder, usually a git repository. Paths are relative to it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def run(self, *args: str, cwd: str = ".", stdin: str = "") -> Outcome:
        """Run `reporeins` in this process."""
        with contextlib.chdir(self.root / cwd):
            result = CliRunner().invoke(
                main, args, stdin, catch_exceptions=False, prog_name="reporeins"
            )
        return Outcome(result.exit_code, result.stdout, result.stderr)

    def init(self, **options: str) -> Outcome:
        """`init --yes`, which must succeed, with `harness`, `stack` or `profile`."""
        return self.run("init", "--yes", *(f"--{k}={value}" for k, value in options.items())).ok()

    def spawn(self, *command: str, cwd: str = ".", stdin: str = "") -> Outcome:
        """Run any program."""
        done = subprocess.run(
            command,
            input=stdin,
            cwd=self.root / cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        return Outcome(done.returncode, done.stdout, done.stderr)

    def vendored(
        self, *args: str, cwd: str = ".", stdin: str = "", python: str = sys.executable
    ) -> Outcome:
        """Run `.reporeins/run.py` as a clone with nothing installed would."""
        launcher = str(self.root / ".reporeins" / "run.py")
        return self.spawn(python, "-I", "-S", launcher, *args, cwd=cwd, stdin=stdin)

    def git(self, *args: str) -> str:
        return self.spawn("git", *args).ok().out

    def commit(self, message: str = "Change") -> None:
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def clone(self, name: str = "clone", crlf: bool = False) -> Repo:
        """A fresh clone of what is committed, beside this one."""
        target = self.root.parent / name
        self.git("clone", "-q", "-c", f"core.autocrlf={str(crlf).lower()}", ".", str(target))
        return Repo(target)

    def write(self, path: str, content: str | bytes) -> None:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path: str) -> str:
        """The text as it is on disk, line ends and BOM included."""
        return (self.root / path).read_bytes().decode()

    def exists(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def snapshot(self) -> dict[str, object]:
        """Every file's bytes and mode, every link's target and every folder, outside `.git`."""
        found: dict[str, object] = {}
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if name != ".git"]
            for path in (Path(folder, name) for name in (*folders, *names)):
                name = path.relative_to(self.root).as_posix()
                if path.is_symlink():
                    found[name] = os.readlink(path)
                else:
                    found[name] = path.is_dir() or (path.read_bytes(), path.stat().st_mode)
        return found
