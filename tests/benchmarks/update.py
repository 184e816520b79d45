"""`update`, `feed` and `verify` with a git catalog, for four harnesses.

python -m tests.benchmarks.update [RUNS]
"""

import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.compile import INIT, text
from tests.benchmarks.measure import installed, median, run

GIT = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]


def write_rules(folder, count, first="", last=""):
    folder.mkdir(parents=True, exist_ok=True)
    for n in range(count):
        head = f"---\nglobs: src/part{n}/**\n---\n"
        (folder / f"rule-{n}.md").write_text(head + first + text(f"part {n}", 20) + last)


def release(catalog, rules, first):
    write_rules(catalog / "rules", rules, first)
    for command in (["init"], ["add", "-A"], ["commit", "-m", "Release"]):
        run([*GIT, "-c", "gc.auto=0", *command], catalog)


def measure(folder, rules, runs):
    """Every rule changes in the catalog, and the project has changed a tenth of them."""
    catalog, start, project = (folder / name for name in ("catalog", "start", "project"))
    release(catalog, rules, "")
    start.mkdir()
    run([*GIT, "init"], start)
    run(["reporeins", *INIT], start)
    with open(start / ".reporeins/config.yaml", "a") as config:
        config.write(f"catalogs:\n  team:\n    source: {catalog.as_uri()}\n")
    write_rules(start / ".reporeins/rules", rules // 10, last="- Ours.\n")
    run(["reporeins", "update"], start)
    release(catalog, rules, "Theirs.\n")
    costs = defaultdict(list)
    for _ in range(runs):
        shutil.copytree(start, project)
        for name, arguments, code in (
            ("update --diff", ["update", "--diff"], 1),
            ("update", ["update"], 0),
            ("update, nothing to do", ["update"], 0),
            ("feed", ["feed"], 0),
            ("verify", ["verify"], 0),
        ):
            costs[name].append(run(["reporeins", *arguments], project, codes=(code,)))
        shutil.rmtree(project)
    for name, found in costs.items():
        print(f"{rules:5} rules  {name:22} {median(found).cpu:.2f} s")


@installed()
def main(runs=3):
    for size in (10, 1000):
        with tempfile.TemporaryDirectory() as temporary:
            measure(Path(temporary), size, runs)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
