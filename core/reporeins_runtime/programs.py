"""Runs other programs for vendored commands."""

from __future__ import annotations

import errno
import os

from .errors import Refusal


def program_path(program: str) -> str:
    """Its full path. A bare name would find a clone's own file: on Windows, or with `.` on PATH."""
    if os.path.isabs(program):
        return program
    name = f"{program}.exe" if os.name == "nt" else program
    for folder in filter(os.path.isabs, os.environ.get("PATH", os.defpath).split(os.pathsep)):
        path = os.path.join(folder, name)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), program)


def output(cwd: str, *argv: str, check: bool = True) -> str:
    """What a program prints. Its failure is a `Refusal`, or without `check` an empty answer."""
    import subprocess

    try:
        command = [program_path(argv[0]), *argv[1:]]
        done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        if not check:
            return ""
        remedy = f"Check that {argv[0]} is installed and on PATH."
        raise Refusal(f"{argv[0]} cannot run: {error.strerror}", remedy=remedy) from None
    if done.returncode and check:
        said = done.stderr.decode(errors="replace").strip()
        raise Refusal(f"{argv[0]} failed: {said}")
    return "" if done.returncode else done.stdout.decode(errors="surrogateescape").rstrip("\r\n")


def git(cwd: str, *argv: str, check: bool = True) -> str:
    """`output` for git, without the file system monitor that a clone's own config could name."""
    return output(cwd, "git", "-c", "core.fsmonitor=false", *argv, check=check)
