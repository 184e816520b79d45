"""The CPU time of `import`, `adopt` and `uninstall`, from a Claude Code project to four harnesses.

python -m tests.benchmarks.importing [RUNS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.compile import INIT, corpus
from tests.benchmarks.measure import installed, median, run

EDITED = ".claude/skills/skill0/SKILL.md"


def one_round(size):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in corpus("reporeins", *size).items():
            path = Path(folder, name.replace(".reporeins/", ".claude/"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content.replace("globs:", "paths:"))
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
        run(["reporeins", *INIT], folder)
        costs = [run(["reporeins", "import", "--yes"], folder)]
        with Path(folder, EDITED).open("a") as file:
            file.write("One more line.\n")
        costs.append(run(["reporeins", "adopt", EDITED], folder))
        return [*costs, run(["reporeins", "uninstall", "--yes"], folder)]


@installed()
def main(runs=3):
    print("| Rules, skills | `import` | `adopt` | `uninstall` |\n|---|---|---|---|")
    for size in ((10, 10), (1000, 100)):
        rounds = [one_round(size) for _ in range(runs)]
        cells = (f"{median(costs).cpu:.2f} s" for costs in zip(*rounds, strict=True))
        print(f"| {size[0]}, {size[1]} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
