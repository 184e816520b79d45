"""Runs one of the project's commands."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import tempfile

from reporeins_runtime.secrets import mask

MOST_READ = 1_000_000
MOST_SHOWN = 3_000


def run(line: str, root: str, seconds: float) -> tuple[int | None, str]:
    """Its exit code, or None if it ran out of time, and its output, shortened and masked."""
    with tempfile.TemporaryFile() as log:  # a pipe would stay open for a daemon that it starts
        process = subprocess.Popen(
            line,
            shell=True,
            cwd=root,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            code = process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None, ""
        finally:
            if process.poll() is None:
                _end(process)
        log.seek(0)
        said = log.read(MOST_READ).decode(errors="replace")
    said = mask(re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", said)).strip()
    if len(said) > MOST_SHOWN:
        said = f"{said[: MOST_SHOWN * 2 // 3]}\n[...]\n{said[-MOST_SHOWN // 3 :]}"
    return code, said or f"It printed nothing and exited with {code}."


def _end(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
