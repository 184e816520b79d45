"""Packages of four stacks, with 500 files each."""

import json
import subprocess

FILES_PER_PACKAGE = 500
KINDS = (
    ("ts", "package.json", json.dumps({"scripts": {"test": "jest"}, "dependencies": {"koa": "2"}})),
    ("py", "pyproject.toml", '[project]\ndependencies = ["fastapi"]\n[tool.pytest]\n'),
    ("go", "go.mod", "module example.com/a\n"),
    ("tf", "main.tf", 'provider "aws" {}\n'),
)


def add_packages(root, count):
    for number in range(count):
        extension, manifest, text = KINDS[number % len(KINDS)]
        package = root / "packages" / f"p{number}"
        package.mkdir(parents=True)
        (package / manifest).write_text(text)
        for index in range(FILES_PER_PACKAGE - 1):
            folder = package / "src" / f"m{index // 10}"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"f{number}_{index}.{extension}").touch()
    subprocess.run(["git", "add", "-A"], cwd=root, check=True)
