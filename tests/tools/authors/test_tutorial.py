"""Follows docs/plugins.md: saves each named file, and runs each `$` line."""

import re
import shlex

from scripts.bundle import ROOT
from tests.tools.authors.kit import PYTHON, install

BLOCK = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
STEP = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)", re.M)


def test_the_tutorial_works_as_written(make_repo, monkeypatch):
    repo, folder = make_repo(git=False), "."
    blocks = BLOCK.findall((ROOT / "docs/plugins.md").read_text(encoding="utf-8"))
    assert len(blocks) > 5
    for path, language, text in blocks:
        if language != "console":
            assert path, f"this example is never run:\n{text}"
            repo.write(f"{folder}/{path}", text)
            continue
        for line, expected in STEP.findall(text):
            program, *words = shlex.split(line)
            if program == "cd":
                [folder] = words
            elif words[:2] == ["-m", "pip"]:
                install(repo, monkeypatch, f"./{folder}")
            else:
                start = PYTHON if program == "python" else (*PYTHON, "-m", program)
                assert expected.strip() in repo.spawn(*start, *words, cwd=folder).ok().out
