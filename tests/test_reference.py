import re
from importlib import import_module
from pathlib import Path

import pytest

from reporeins import hookspecs
from reporeins.api.usage import usage
from scripts import reference
from tests.benchmarks.tour import ELSEWHERE, STEPS


@pytest.mark.parametrize("path", reference.PAGES)
def test_a_generated_page_is_current(path):
    saved = (reference.ROOT / path).read_text(encoding="utf-8")
    assert saved == reference.PAGES[path](), "run scripts/reference.py"


def test_every_kind_of_command_and_every_hookspec_is_there():
    lines = reference.cli_page().splitlines()
    for name in ("check", "catalog check", "new rule", "new adr", "memory instinct add"):
        assert any(line.startswith(f"    reporeins {name} ") for line in lines), name
    specs = [name for name in vars(hookspecs) if name.startswith("reporeins_")]
    assert [name for name in specs if f"## {name}\n" in reference.hookspec_page()] == specs


def test_the_benchmark_tours_every_command():
    lines = [f"{line} " for line in (*(line for *_, line in STEPS), *ELSEWHERE)]
    names = [command.name for command in usage().walk() if command.name and command.runs]
    assert [n for n in names if not any(line.startswith(f"{n} ") for line in lines)] == []


def test_every_benchmark_that_the_docs_name_can_be_loaded():
    pages = Path(__file__).parents[1].glob("docs/*.md")
    names = set(
        re.findall(r"tests\.benchmarks\.\w+", " ".join(p.read_text("utf-8") for p in pages))
    )
    assert len(names) > 5
    for name in names:
        assert callable(import_module(name).main), name
