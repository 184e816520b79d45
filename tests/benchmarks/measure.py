"""Times whole processes, for the benchmarks."""

import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Cost(NamedTuple):
    cpu: float
    megabytes: float


def run(command, cwd, stdin=b"", codes=(0,), stdout=None):
    """CPU seconds (user and system, children included) and peak memory of one run.

    `stdin` is bytes or a descriptor.
    """
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
        if isinstance(stdin, bytes):
            source.write(stdin)
            source.seek(0)
            stdin = source
        streams = {"stdin": stdin, "stdout": stdout or output, "stderr": output}
        process = subprocess.Popen(command, cwd=cwd, **streams)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in codes:
            output.seek(0)
            raise SystemExit(
                f"{command} ended with {process.returncode}:\n{output.read().decode()}"
            )
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


@contextmanager
def installed(extras=""):
    """The bundle, first on PATH and installed as a user's is: not editable, with bytecode."""
    with tempfile.TemporaryDirectory() as folder:
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
        options = ["--python", folder, "--compile-bytecode", "--refresh-package", "reporeins"]
        subprocess.run([*uv, "pip", "install", *options, f"{ROOT}{extras}"], check=True)
        os.environ["PATH"] = os.pathsep.join([f"{folder}/bin", os.environ["PATH"]])
        yield
