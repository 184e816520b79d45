"""Runs git, with bytes in and out."""

import os
import subprocess
import sys
from collections.abc import Container, Mapping
from pathlib import Path

from reporeins.api import Refusal
from reporeins_runtime.programs import program_path
from reporeins_runtime.secrets import mask

ANY = range(256)


def git(
    folder: Path,
    *args: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    codes: Container[int] = (0,),
) -> subprocess.CompletedProcess[bytes]:
    """An exit code outside `codes` is a `Refusal` with git's own words."""
    quiet = {} if sys.stdin.isatty() else {"GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(
            [program_path("git"), "-c", "core.fsmonitor=false", *args],
            cwd=folder,
            input=stdin,
            capture_output=True,
            env={**os.environ, **quiet, **(env or {})},
        )
    except FileNotFoundError:
        raise Refusal("git is not installed", remedy="Install it, and put it on PATH.") from None
    if done.returncode not in codes:
        said = mask((done.stderr or done.stdout).decode(errors="replace").strip())
        raise Refusal(f"git {args[0]} failed: {said}")
    return done


def answer(folder: Path, *args: str) -> str:
    """What git prints, or nothing where it fails."""
    done = git(folder, *args, codes=ANY)
    return "" if done.returncode else os.fsdecode(done.stdout).rstrip("\r\n")


def remote_commit(folder: Path, url: str, ref: str) -> str:
    """The commit that a branch or tag stands for now. Empty where `ref` is neither."""
    names = [f"refs/tags/{ref}^{{}}", f"refs/tags/{ref}", f"refs/heads/{ref}", ref or "HEAD"]
    listing = git(folder, "ls-remote", "--", url, *names).stdout.decode(errors="replace")
    commits = {line.partition("\t")[2]: line.partition("\t")[0] for line in listing.splitlines()}
    return next((commits[name] for name in names if name in commits), "")
