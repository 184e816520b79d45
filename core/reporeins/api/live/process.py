"""Starts a client in a process group of its own, and stops it with the commands that it runs."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from reporeins.api.live.model import ScriptedModel

ISOLATED = (sys.executable, "-I", "-S", str(Path(__file__).with_name("namespace.py")))
PROCESSES = ("ps", "-A", "-o", "ppid=", "-o", "pid=", "-o", "pgid=")
POLL = 0.5


class Exit(NamedTuple):
    """How a process ended. `code` is None where we stopped it."""

    code: int | None
    stdout: str
    stderr: str


class Endpoint(NamedTuple):
    """A scripted model, and the loopback socket whose port the client was told."""

    model: ScriptedModel
    listener: socket.socket


@cache
def can_isolate() -> bool:
    """Whether this system gives network namespaces to the current user."""
    return subprocess.run(ISOLATED, capture_output=True, check=False).returncode == 0


def execute(
    command: Sequence[str],
    cwd: Path,
    env: Mapping[str, str],
    timeout: float,
    stdin: str = "",
    endpoint: Endpoint | None = None,
    enough: Callable[[str], bool] | None = None,
) -> Exit:
    """Run until the end, the time limit, or output that is `enough`.

    An endpoint is all that the process can reach, where the system has namespaces.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        # Files, not pipes: a child that outlives the client would hold a pipe open.
        given, out, err = (Path(folder, name) for name in ("in", "out", "err"))
        given.write_bytes(stdin.encode())
        channel = None
        if endpoint and can_isolate():
            channel = [stack.enter_context(end) for end in socket.socketpair()]
            port = endpoint.listener.getsockname()[1]
            command = [*ISOLATED, str(channel[1].fileno()), str(port), *command]
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=stack.enter_context(given.open("rb")),
            stdout=stack.enter_context(out.open("wb")),
            stderr=stack.enter_context(err.open("wb")),
            start_new_session=True,
            pass_fds=[channel[1].fileno()] if channel else [],
        )
        try:
            if endpoint:
                for listener in _handed_over(*channel) if channel else [endpoint.listener]:
                    stack.enter_context(endpoint.model.serving(stack.enter_context(listener)))
            code = _wait(process, timeout, lambda: bool(enough and enough(_text(out))))
            return Exit(code, _text(out), _text(err))  # before it complains of being stopped
        finally:
            _stop(process)


def _wait(process: subprocess.Popen[bytes], timeout: float, over: Callable[[], bool]) -> int | None:
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline and not over():
        with suppress(subprocess.TimeoutExpired):
            return process.wait(POLL)
    return None


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _handed_over(ours: socket.socket, theirs: socket.socket) -> list[socket.socket]:
    """The socket that listens inside the namespace; none if the launcher failed."""
    theirs.close()
    return [socket.socket(fileno=number) for number in socket.recv_fds(ours, 1, 1)[1]]


def _stop(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        for group in _groups(process.pid) if process.poll() is None else [process.pid]:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
    process.wait()


def _groups(leader: int) -> set[int]:
    """The process groups below a session's leader: clients give each command one of its own."""
    children: dict[int, list[tuple[int, int]]] = {}
    with suppress(OSError):
        listing = subprocess.run(PROCESSES, capture_output=True, check=False).stdout
        for parent, pid, group in (map(int, line.split()) for line in listing.splitlines()):
            children.setdefault(parent, []).append((pid, group))
    family = [(leader, leader)]
    for pid, _ in family:
        family += children.pop(pid, ())
    return {group for _, group in family}
