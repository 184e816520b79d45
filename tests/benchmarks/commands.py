"""CPU time of every command and hook event, on a small project and on two monorepos.

    python -m tests.benchmarks.commands [RUNS]

`--version`, `--help` and hooks are medians of RUNS; the tour of the other commands runs once.
The last column is the growth between the monorepos, of which one is ten times the other.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.hooks import EVERYDAY
from tests.benchmarks.measure import installed, median, run
from tests.benchmarks.monorepo import FILES_PER_PACKAGE, add_packages
from tests.benchmarks.tour import tour
from tests.evals.kit import stand_in_path
from tests.workflow.github import stand_in_gh

PACKAGES = (1, 20, 200)
INIT = "init --yes --harness claude,copilot,cursor,opencode"
GIT_CONFIG = "[user]\nname = a\nemail = a@example.com\n[gc]\nauto = 0\n"
EDITED = ".cursor/rules/p0.mdc"
EVENTS = (
    ("SessionStart", "", {"source": "startup"}),
    ("UserPromptSubmit", "", {"prompt": "Mend the failing test."}),
    *(("PreToolUse", name, EVERYDAY[name]) for name in ("ls", "rm of build output", "2 KB write")),
    ("PreToolUse", "commit", {"tool_name": "Bash", "tool_input": {"command": "git commit -am x"}}),
    ("PreToolUse", "push", {"tool_name": "Bash", "tool_input": {"command": "git push --force"}}),
    ("PostToolUse", "2 KB write", EVERYDAY["2 KB write"]),
    ("PreCompact", "", {"trigger": "auto"}),
    ("Stop", "", {}),
)


def commit(root):
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)
    subprocess.run(["git", "commit", "-qm", "Add files"], cwd=root, check=True)


def build(root, packages):
    """A committed workspace with one scoped rule for each package."""
    (root / ".reporeins/rules").mkdir(parents=True)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    (root / "package.json").write_text('{"workspaces": ["packages/*"]}')
    for number in range(packages):
        text = f"---\nglobs: packages/p{number}/**\n---\nRule {number}.\n"
        (root / f".reporeins/rules/p{number}.md").write_text(text)
    add_packages(root, packages)
    commit(root)


def timed(line, root, runs):
    return median(run(["reporeins", *line.split()], root) for _ in range(runs)).cpu


def measure(root, runs):
    """Seconds, by command or event."""
    seconds = {"init": run(["reporeins", *INIT.split()], root).cpu}
    commit(root)
    seconds |= {line: timed(line, root, runs) for line in ("--version", "--help")}
    os.environ["CLAUDE_PROJECT_DIR"] = str(root)
    wired = json.loads((root / ".claude/settings.json").read_text())["hooks"]
    for event, case, call in EVENTS:
        command = ["sh", "-c", wired[event][0]["hooks"][0]["command"]]
        fields = {**call, "cwd": str(root), "hook_event_name": event, "session_id": "s"}
        payload = json.dumps(fields).replace('"file_path": "', f'"file_path": "{root}/').encode()
        _, *costs = (run(command, root, payload) for _ in range(runs + 1))
        seconds[f"{event} {case}"] = median(costs).cpu
    with open(root / ".reporeins/config.yaml", "a") as config:
        config.write("backlog: {github: acme/app}\n")
    with open(root / EDITED, "a") as rule:
        rule.write("One more point.\n")
    seconds["adopt"] = timed(f"adopt {EDITED}", root, 1)
    commit(root)
    return seconds | tour(root)


@installed("[mcp]")
def main(runs=9):
    columns, path = [], os.environ["PATH"]
    for packages in PACKAGES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HOME"], root = folder, Path(folder, "project").resolve()
            Path(folder, ".gitconfig").write_text(GIT_CONFIG)
            stand_in_path(programs := Path(folder, "bin"))
            stand_in_gh(programs)
            os.environ["PATH"] = os.pathsep.join([str(programs), path])
            build(root, packages)
            columns.append(measure(root, runs))
    print(f"{'Files':40}" + "".join(f"{count * FILES_PER_PACKAGE:9,}" for count in PACKAGES))
    for name in columns[0]:
        row = [column[name] for column in columns]
        print(f"{name[:39]:40}" + "".join(f"{s:9.3f}" for s in row) + f"{row[-1] / row[-2]:8.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
