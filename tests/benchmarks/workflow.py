"""The backlog, the sprint and the graph, on generated projects.

    python -m tests.benchmarks.workflow [RUNS]

It exits with 1 if a median misses its target.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from reporeins_runtime.records import new_id
from tests.benchmarks.measure import installed, median, run

INSTALLED = ["reporeins"]
VENDORED = [sys.executable, "-I", "-S", ".reporeins/run.py"]
TASK = """---
version: 1
title: Make the export number {n} faster
state: {state}
priority: P{priority}
kind: feature
evidence: "trace: 4 s in export_{n}"
area: part{area}
acceptance:
  - It takes under a second
created: 2026-01-01T00:00:00.{n:06}Z
---
Some notes.
"""
PYTHON = '''
def step_{k}(order, rate=0.2):
    """Add the tax to an order."""
    total = sum(line["price"] for line in order.lines)  # before any discount
    return {{"total": total * (1 + rate), "label": f"order {{order.id}}"}}
'''
TYPESCRIPT = """
// Add the tax to an order.
export function step{k}(order: Order, rate = 0.2) {{
  const total = order.lines.reduce((sum, line) => sum + line["price"], 0)
  return {{ total: total * (1 + rate), label: `order ${{order.id}}` }}
}}
"""


def tasks(count):
    for n in range(count):
        state = ("ingested", "queued", "queued", "parked")[n % 4]
        text = TASK.format(n=n, state=state, priority=n % 4 + 1, area=n % 20)
        yield f".reporeins/backlog/{new_id('T-')}.md", text


def sources(count):
    """Half Python and half TypeScript, 4 kB each, in folders of 20, with five imports each."""
    python, typescript = (
        "".join(body.format(k=k) for k in range(18)) for body in (PYTHON, TYPESCRIPT)
    )
    half = count // 2
    for n in range(half):
        used = [(n * 7 + k * 131) % half for k in range(5)]
        head = "".join(f"from app.p{u // 20}.m{u} import step_1\n" for u in used)
        yield f"app/p{n // 20}/m{n}.py", f"# ADR-{n % 50 + 1:03}\nimport os\n{head}{python}"
        head = "".join(f"import {{ step1 }} from '../p{u // 20}/m{u}'\n" for u in used)
        yield f"web/p{n // 20}/m{n}.ts", head + typescript
    for n in range(1, 51):
        yield f"docs/adr/{n:04}-choice.md", f"# Choice {n}\n"


CASES = (
    ("100 tasks", tasks(100), {"backlog list": 0.1, "backlog add New": None, "sprint split": None}),
    (
        "5,000 tasks",
        tasks(5000),
        {
            "backlog list": 0.5,
            "backlog list --json": None,
            "backlog add New": None,
            "sprint split": None,
        },
    ),
    ("200 files", sources(200), {"graph build": None}),
    ("20,000 files", sources(20_000), {"graph build": 5, "graph show ADR-007": None}),
)


@installed()
def main(runs):
    missed = False
    print("| Project | Command | `run.py` | `reporeins` | Target |\n|---|---|---|---|---|")
    for label, files, commands in CASES:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "init", "-q", folder], check=True)
            run([*INSTALLED, "init", "--yes", "--harness", "claude"], folder)
            for path, text in files:
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_text(text)
            for command, target in commands.items():
                times = [
                    median([run([*way, *command.split()], folder) for _ in range(runs)]).cpu
                    for way in (VENDORED, INSTALLED)
                ]
                missed |= bool(target) and max(times) > target
                cells = [f"{seconds:.3f} s" for seconds in times] + [
                    f"{target} s" if target else ""
                ]
                print(f"| {label} | `{command}` | {' | '.join(cells)} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5))
