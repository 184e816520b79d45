"""The CPU time of `import`, `adopt` and `uninstall`, from a Claude Code project to four harnesses.

python -m tests.benchmarks.importing [RUNS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.compile import INIT, OURS, corpus
from tests.benchmarks.measure import median, run

EDITED = ".claude/skills/skill0/SKILL.md"


def one_round(size):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in corpus("reporeins", *size).items():
            path = Path(folder, name.replace(".reporeins/", ".claude/"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content.replace("globs:", "paths:"))
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
        run([OURS, *INIT], folder)
        costs = [run([OURS, "import", "--yes"], folder)]
        with Path(folder, EDITED).open("a") as file:
            file.write("One more line.\n")
        costs.append(run([OURS, "adopt", EDITED], folder))
        return [*costs, run([OURS, "uninstall", "--yes"], folder)]


if __name__ == "__main__":
    print("| Rules, skills | `import` | `adopt` | `uninstall` |\n|---|---|---|---|")
    for size in ((10, 10), (1000, 100)):
        rounds = [one_round(size) for _ in range(int(sys.argv[1]) if sys.argv[1:] else 3)]
        cells = (f"{median(costs).cpu:.2f} s" for costs in zip(*rounds, strict=True))
        print(f"| {size[0]}, {size[1]} | {' | '.join(cells)} |")
