"""Runs a program from a hook, where importing `subprocess` would cost more than the program."""

from __future__ import annotations

import os

from .programs import program_path


def stdout_of(argv: list[str]) -> bytes | None:
    """What it prints, or None where it fails. The hook's own deadline bounds the wait."""
    try:
        argv = [program_path(argv[0]), *argv[1:]]
        return _spawned(argv) if hasattr(os, "posix_spawn") else _portably(argv)
    except (OSError, ValueError):
        return None


def _spawned(argv: list[str]) -> bytes | None:
    reading, writing = os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, writing, 1),
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    with open(reading, "rb") as pipe:
        with open(writing, "wb"):
            child = os.posix_spawn(argv[0], argv, os.environ, file_actions=streams)
        try:
            output = pipe.read()
        except BaseException:
            os.kill(child, 9)
            raise
    return None if os.waitpid(child, 0)[1] else output


def _portably(argv: list[str]) -> bytes | None:
    import subprocess

    done = subprocess.run(argv, capture_output=True, stdin=subprocess.DEVNULL)
    return None if done.returncode else done.stdout
