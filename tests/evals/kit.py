import json
import os
import sys
from pathlib import Path
from typing import Any

from reporeins.testing.repo import Repo

SCENARIOS = ".reporeins/evals/scenarios"


def stand_in_path(folder: Path) -> str:
    """A PATH on which `claude` is the stand-in and `python3` is this Python."""
    folder.mkdir()
    code = Path(__file__).with_name("stand_in.py").read_text("utf-8")
    (folder / "python3").symlink_to(os.path.realpath(sys.executable))
    (folder / "claude").write_text(f"#!{os.path.realpath(sys.executable)} -IS\n{code}")
    (folder / "claude").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def write_scenario(repo: Repo, name: str = "task", **fields: object) -> None:
    """Unless told otherwise, it is solved by creating done.txt."""
    checks = [{"name": "done", "file": "done.txt"}]
    scenario = {"prompt": "Do it.", "fixture": "none", "checks": checks, **fields}
    repo.write(f"{SCENARIOS}/{name}.yaml", json.dumps(scenario))


def write_script(repo: Repo, *steps: object, name: str = "script.yaml") -> str:
    file = repo.root.parent / name
    file.write_text(json.dumps({"steps": steps}))
    return str(file)


def stored(repo: Repo) -> list[Any]:
    files = sorted((repo.root / ".reporeins/local/evals").glob("*.trial.json"))
    return [json.loads(file.read_text()) for file in files]


def transcripts(repo: Repo, variant: str) -> str:
    files = (repo.root / ".reporeins/local/evals").glob(f"*_{variant}_*.md")
    return "\n".join(file.read_text() for file in files)
