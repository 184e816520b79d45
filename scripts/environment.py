"""Makes `.venv` with the whole bundle installed, from nothing but Python."""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def prepare(dev: bool) -> None:
    """Install the checkout, editable, unless this `pyproject.toml` is installed already."""
    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp = VENV / ("installed-dev.toml" if dev else "installed.toml")
    enough = (stamp, VENV / "installed-dev.toml")
    if any(path.exists() and path.read_text(encoding="utf-8") == text for path in enough):
        return
    print("Installing into .venv ...", file=sys.stderr)
    venv.create(VENV, with_pip=True)
    tools = tomllib.loads(text)["dependency-groups"]["dev"] if dev else []
    pip = [str(BIN / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--editable", str(ROOT), *tools], check=True)
    stamp.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    prepare(dev=True)
