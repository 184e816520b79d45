"""CPU time of the secrets scan, and of whole hook processes that the quality guards work in.

Run: python -m tests.benchmarks.quality
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reporeins_runtime import secrets
from tests.benchmarks.measure import median, run

CODE = Path(secrets.__file__).with_name("records.py").read_text("utf-8")
PAGE = '<li className="row"><img alt="" src={url} /><button>Open</button></li>\n'
LAUNCHER = [sys.executable, "-I", "-S", ".reporeins/run.py"]


def repeated(text, size):
    return text * (size // len(text))


def show(label, command, root, stdin=b""):
    costs = [run(command, root, stdin) for _ in range(8)]
    print(f"{label:<44}{median(costs[1:]).cpu * 1000:6.0f} ms")


def hook(label, root, kind, tool, **arguments):
    name = {"before_tool": "PreToolUse", "after_tool": "PostToolUse", "stop": "Stop"}[kind]
    payload = {"hook_event_name": name, "session_id": "a", "cwd": str(root)}
    payload |= {"tool_name": tool, "tool_input": arguments}
    show(label, [*LAUNCHER, "hook", "claude", kind], root, json.dumps(payload).encode())


def main(root):
    for label, unit in (("code", CODE), ("`token = a.b` lines", "token = request.token\n")):
        text, start = repeated(unit, 5_000_000), time.process_time()
        secrets.find(text)
        print(f"{'Scan 5 MB of ' + label:<44}{(time.process_time() - start) * 1000:6.0f} ms")
    (root / ".reporeins").mkdir()
    config = "version: 1\nharnesses: [claude]\ncommands: {lint: 'true'}\n"
    (root / ".reporeins/config.yaml").write_text(config)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    compile_it = [sys.executable, "-m", "reporeins", "compile"]
    for command in ([*git, "init"], compile_it, [*git, "add", "-A"], [*git, "commit", "-m", "a"]):
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    for label, kind, name, content in (
        ("Before a 10 kB write", "before_tool", "a.py", CODE),
        ("Before a 5 MB write", "before_tool", "a.py", repeated(CODE, 5_000_000)),
        ("After a 10 kB write of Python", "after_tool", "a.py", CODE),
        ("After a 10 kB write of TSX", "after_tool", "a.tsx", repeated(PAGE, 10_000)),
        ("After a 300 kB write of TSX", "after_tool", "a.tsx", repeated(PAGE, 300_000)),
    ):
        hook(label, root, kind, "Write", file_path=str(root / name), content=content)
    hook("At a stop with nothing changed", root, "stop", "")
    for count in (1, 1000):
        for number in range(count):
            (root / f"m{number}.py").write_text(f"{CODE}# {number}\n", "utf-8")
        subprocess.run(["git", "add", "-A"], cwd=root, check=True)
        label = f"{count} staged of 10 kB"
        hook(f"Before `git commit`, {label}", root, "before_tool", "Bash", command="git commit")
        show(f"`check-commit`, {label}", [*LAUNCHER, "check-commit"], root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder).resolve())
