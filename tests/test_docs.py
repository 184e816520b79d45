"""The README and the manual stay true to the tree."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
CODE = re.compile(r"^```.*?^```|`[^`\n]*`", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]+)[^)]*\)")


def targets(page):
    prose = CODE.sub("", page.read_text(encoding="utf-8"))
    return {(page.parent / target).resolve() for target in LINK.findall(prose)}


def test_no_link_is_dead():
    pages = [README, *ROOT.glob("docs/**/*.md")]
    assert [(page, path) for page in pages for path in targets(page) if not path.exists()] == []


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) - targets(README) == set()


def test_the_readme_s_first_steps_work(make_repo):
    steps = re.findall(r"^reporeins ([^#\n]+)", README.read_text(encoding="utf-8"), re.MULTILINE)
    repo = make_repo({"CLAUDE.md": "Mine.\n"})
    for step in steps:
        repo.run(*step.replace("init", "init --yes").split()).ok()
    assert "TODO the exact command" in repo.read("AGENTS.md")
