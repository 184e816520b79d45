"""CPU time of `reporeins detect` on monorepos of growing size, git's share included.

python -m tests.benchmarks.detect
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import median, run

DETECT = [sys.executable, "-m", "reporeins", "detect"]
FILES_PER_PACKAGE = 500
KINDS = (
    ("ts", "package.json", json.dumps({"scripts": {"test": "jest"}, "dependencies": {"koa": "2"}})),
    ("py", "pyproject.toml", '[project]\ndependencies = ["fastapi"]\n[tool.pytest]\n'),
    ("go", "go.mod", "module example.com/a\n"),
    ("tf", "main.tf", 'provider "aws" {}\n'),
)


def grow(root, start, end):
    for number in range(start, end):
        extension, manifest, text = KINDS[number % len(KINDS)]
        package = root / "packages" / f"p{number}"
        package.mkdir(parents=True)
        (package / manifest).write_text(text)
        for index in range(FILES_PER_PACKAGE - 1):
            folder = package / "src" / f"m{index // 10}"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"f{number}_{index}.{extension}").touch()
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        root, made = Path(folder), 0
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        (root / "package.json").write_text('{"workspaces": ["packages/*"]}')
        for packages in (4, 50, 200):
            grow(root, made, packages)
            made = packages
            seconds = median(run(DETECT, root) for _ in range(3)).cpu
            print(
                f"{packages * FILES_PER_PACKAGE:>7,} files, {packages:>3} packages: {seconds:.2f} s"
            )


if __name__ == "__main__":
    main()
