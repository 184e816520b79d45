"""CPU time of memory's hooks and commands and of the gates, empty and full.

python -m tests.benchmarks.memory [RUNS]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from reporeins_memory.runtime import instincts, journal, shelves
from reporeins_memory.runtime.storage import Memory
from reporeins_runtime.workspace import Workspace
from tests.benchmarks.hooks import Project, shell, write

HOOKS = {
    "session start": ("SessionStart", {"source": "startup"}),
    "before a shell call": ("PreToolUse", shell("ls")),
    "after a shell call": ("PostToolUse", shell("ls")),
    "after an edit": ("PostToolUse", write("notes.txt", "text\n")),
    "before compaction": ("PreCompact", {"trigger": "auto"}),
}
COMMANDS = ("memory status", "memory note hello", "memory wiki find error 7", "gate")
ADR = "## Status\nAccepted\n## Context\n{0}\n## Decision\n{0}\n## Consequences\n{0}\n"


def fill(root):
    """20,000 journal lines, a full constitution, 50 instincts, 200 wiki pages and 200 ADRs."""
    memory = Memory(Workspace(str(root)))
    for n in range(20_000):
        journal.append(memory, "deny" if n % 50 == 0 else "edit", [f"src/part{n % 90}/a.py"], "s")
    text = "Name the failing input in each error. "
    (root / "docs/adr").mkdir(parents=True)
    for n in range(200):
        shelves.add(memory, "wiki", f"Error {n}", text * 20, [])
        instincts.observe(memory, f"Habit {n % 50}", f"area{n % 25}", f"case {n}")
        (root / f"docs/adr/{n:04}-a.md").write_text(ADR.format(text * 20))
    (root / ".reporeins/memory/long.md").write_text("## Conventions\n" + f"- {text}\n" * 380)


def costs(project, runs):
    for name, (event, call) in HOOKS.items():
        command = project.wired(".claude/settings.json", event)
        yield name, [project.run(command, project.payload(call, event))[0] for _ in range(runs)]
    for line in COMMANDS:
        command = ["python3", "-IS", ".reporeins/run.py", *line.split()]
        yield line, [project.run(command)[0] for _ in range(runs)]


def main(runs=11):
    with tempfile.TemporaryDirectory() as folder:
        empty, full = (Project(Path(folder, name), "claude") for name in ("empty", "full"))
        fill(full.root)
        print(f"{'median ms of CPU':26}{'empty':>8}{'full':>8}")
        for (name, few), (_, many) in zip(costs(empty, runs), costs(full, runs), strict=True):
            print(f"{name:26}{statistics.median(few):8.1f}{statistics.median(many):8.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
