"""OpenCode's plugin file."""

import json
from pathlib import Path

from reporeins.api import Change, File, render, wiring
from reporeins.api.project import Build
from reporeins_runtime.event import KINDS


def wire(build: Build) -> list[Change]:
    settings = {
        "CANNOT_START": wiring.CANNOT_START,
        "TIMEOUT_SECONDS": {kind: wiring.timeout(build, kind) for kind in KINDS},
    }
    head = "".join(f"const {name} = {json.dumps(value)}\n" for name, value in settings.items())
    code = Path(__file__).with_name("bridge.js").read_text(encoding="utf-8")
    top = f"// {render.BANNER}\n/* eslint-disable */"
    return [File(".opencode/plugins/reporeins.js", f"{top}\n{head}\n{code}")]
