"""CPU time of every command and hook event, on a small project and on two monorepos.

    python -m tests.benchmarks.commands [RUNS]

The last column is the growth between the monorepos, of which one is ten times the other.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.detect import FILES_PER_PACKAGE, grow
from tests.benchmarks.hooks import EVERYDAY
from tests.benchmarks.measure import installed, median, run

PACKAGES = (1, 20, 200)
INIT = "init --yes --harness claude,copilot,cursor,opencode"
COMMANDS = (
    *("--version", "--help", "plugins", "schema config", "completion bash"),
    *("detect", "compile", "check", "check --full", "list", "explain", "verify", "doctor"),
    *("new rule extra --dry-run", "import --dry-run"),
    *("update --dry-run", "feed", "uninstall --dry-run", "export claude-plugin --dry-run"),
    *("catalog check .reporeins", "models", "eval --static", "status", "dashboard"),
    *("backlog add Task", "backlog list", "sprint status", "away status", "memory context"),
    *("graph build", "graph check", "gate", "check-commit --staged", "git-hooks install --dry-run"),
    *("guard test ls", "guard log"),
)
MAY_FIND_FAULTS = ("doctor", "eval --static", "gate", "graph check")
EDITED = ".cursor/rules/p0.mdc"
EVENTS = (
    ("SessionStart", "", {"source": "startup"}),
    ("UserPromptSubmit", "", {"prompt": "Mend the failing test."}),
    *(("PreToolUse", name, EVERYDAY[name]) for name in ("ls", "rm of build output", "2 KB write")),
    ("PreToolUse", "commit", {"tool_name": "Bash", "tool_input": {"command": "git commit -am x"}}),
    ("PostToolUse", "2 KB write", EVERYDAY["2 KB write"]),
    ("PreCompact", "", {"trigger": "auto"}),
    ("Stop", "", {}),
)


def commit(root):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)
    subprocess.run(["git", *identity, "commit", "-qm", "Add files"], cwd=root, check=True)


def build(root, packages):
    """A committed workspace with one scoped rule for each package."""
    (root / ".reporeins/rules").mkdir(parents=True)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    (root / "package.json").write_text('{"workspaces": ["packages/*"]}')
    for number in range(packages):
        text = f"---\nglobs: packages/p{number}/**\n---\nRule {number}.\n"
        (root / f".reporeins/rules/p{number}.md").write_text(text)
    grow(root, 0, packages)
    commit(root)


def timed(line, root, runs):
    command, codes = ["reporeins", *line.split()], (0, 1) if line in MAY_FIND_FAULTS else (0,)
    return median(run(command, root, codes=codes) for _ in range(runs)).cpu


def measure(root, runs):
    """Seconds, by command or event."""
    seconds = {"init": run(["reporeins", *INIT.split()], root).cpu}
    commit(root)
    seconds |= {line: timed(line, root, runs) for line in COMMANDS}
    os.environ["CLAUDE_PROJECT_DIR"] = str(root)
    wired = json.loads((root / ".claude/settings.json").read_text())["hooks"]
    for event, case, call in EVENTS:
        command = ["sh", "-c", wired[event][0]["hooks"][0]["command"]]
        fields = {**call, "cwd": str(root), "hook_event_name": event, "session_id": "s"}
        payload = json.dumps(fields).replace('"file_path": "', f'"file_path": "{root}/').encode()
        _, *costs = (run(command, root, payload) for _ in range(runs + 1))
        seconds[f"{event} {case}"] = median(costs).cpu
    with open(root / EDITED, "a") as rule:
        rule.write("One more point.\n")
    return seconds | {"adopt --dry-run": timed(f"adopt {EDITED} --dry-run", root, runs)}


@installed()
def main(runs=3):
    columns = []
    for packages in PACKAGES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HOME"], root = folder, Path(folder, "project").resolve()
            build(root, packages)
            columns.append(measure(root, runs))
    print(f"{'Files':40}" + "".join(f"{count * FILES_PER_PACKAGE:9,}" for count in PACKAGES))
    for name in columns[0]:
        row = [column[name] for column in columns]
        print(f"{name:40}" + "".join(f"{s:9.3f}" for s in row) + f"{row[-1] / row[-2]:8.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
