"""CPU time of `reporeins doctor`, the canaries included, on a small and on a large project.

python -m tests.benchmarks.doctor
"""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.measure import installed, median, run

CASES = (("claude", 0), ("claude,codex,copilot,cursor,opencode", 0), ("claude", 1000))
FILES_PER_RULE = 50


def build(root, harnesses, rules):
    (root / ".reporeins/rules").mkdir(parents=True)
    for number in range(rules):
        (root / f"packages/p{number}").mkdir(parents=True)
        for index in range(FILES_PER_RULE):
            (root / f"packages/p{number}/f{index}.txt").touch()
        text = f"---\nglobs: packages/p{number}/**\n---\nSee `packages/p{number}/f1.txt`.\n"
        (root / f".reporeins/rules/r{number}.md").write_text(text)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    run(["reporeins", "init", "--yes", f"--harness={harnesses}"], root)
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)


@installed()
def main():
    for harnesses, rules in CASES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HOME"], root = folder, Path(folder, "project")
            build(root, harnesses, rules)
            cost = median([run(["reporeins", "doctor"], root) for _ in range(5)])
            print(f"{harnesses}, {rules} rules, {rules * FILES_PER_RULE} files: {cost.cpu:.2f} s")


if __name__ == "__main__":
    main()
