"""The pinned clients, installed on first use. Any test may import this.

@every_client
def test_it(name, make_repo, run_client):
    repo = make_repo({...})
    repo.init(harness=PINS[name].harness)
    result = run_client(name, repo, [Shell("ls")])
"""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import pytest

from reporeins.api import live
from reporeins.testing import unavailable
from reporeins_runtime.store import Lock

CACHE = Path(os.environ.get("REPOREINS_CLIENTS") or Path.home() / ".cache/reporeins-clients")
ENVIRONMENT = dict(os.environ)
"""Installers need the settings that `make_repo` takes away."""


class Pin(NamedTuple):
    harness: str
    version: str
    npm: str = ""
    pypi: str = ""
    patching_model: str = ""
    """A model that gets a patch tool in place of the usual tools for writing."""

    @property
    def folder(self):
        return CACHE / f"{self.harness}-{self.version}"

    @property
    def bin(self):
        return self.folder / ("node_modules/.bin" if self.npm else "bin")


PINS = {
    "claude": Pin("claude", "2.1.358", "@anthropic-ai/claude-code"),
    "copilot": Pin("copilot", "1.0.102", "@github/copilot", patching_model="gpt-5.4"),
    "opencode1": Pin("opencode", "1.19.5", "opencode-ai", patching_model="gpt-5"),
    "opencode2": Pin("opencode", "2.2.5", "@opencode/cli", patching_model="gpt-5"),
    "codex": Pin("codex", "0.177.4", "@openai/codex"),
    "hermes": Pin("hermes", "0.19.0", pypi="hermes-agent[mcp]"),
}
every_client = pytest.mark.parametrize("name", PINS)


@cache
def installed(name):
    """The `Client` of a pin. Skips the test where it cannot run, or fails it if it must."""
    if not live.can_isolate():
        unavailable("this system gives no network namespaces")
    pin = PINS[name]
    if pin.npm and not shutil.which("npm"):
        unavailable("npm is not installed")
    if pin.harness == "opencode" and not shutil.which("rg"):
        unavailable("OpenCode needs ripgrep, which is not installed")
    with Lock(f"{pin.folder}.lock"):
        if not (pin.folder / "installed").exists():
            _install(pin)
        driver = resolve_name(f"reporeins_{pin.harness}.driver:DRIVER")
        client = live.find(driver, str(pin.bin), pin.folder / "cache")
    assert client.version == pin.version
    return client


def _install(pin):
    shutil.rmtree(pin.folder, ignore_errors=True)
    folder, uv = str(pin.folder), [sys.executable, "-m", "uv"]
    if pin.npm:
        package = f"{pin.npm}@{pin.version}"
        commands = [["npm", "install", "--no-audit", "--no-fund", "--prefix", folder, package]]
    else:
        package = f"{pin.pypi}=={pin.version}"
        commands = [
            [*uv, "venv", "--python", ">=3.11,<3.14", folder],
            [*uv, "pip", "install", "--compile-bytecode", "--python", folder, package],
        ]
    for command in commands:
        done = subprocess.run(command, cwd=CACHE, env=ENVIRONMENT, capture_output=True, text=True)
        assert done.returncode == 0, f"could not install {package}:\n{done.stderr}"
    (pin.folder / "installed").touch()
