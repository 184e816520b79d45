"""Each documented way to install, outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

from scripts import boundaries, bundle

ROOT = bundle.ROOT
UV = [sys.executable, "-m", "uv", "--quiet"]
installs = pytest.mark.skipif(
    not os.environ.get("REPOREINS_TEST_INSTALLS"),
    reason="it downloads packages: set REPOREINS_TEST_INSTALLS=1",
)


@pytest.fixture
def install(tmp_path, request):
    """Installs into a new environment, uses it for `init`, and returns its plugins' names."""
    python = tmp_path / "env/bin/python"

    def run(*requirements, tool="uv"):
        subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "env"], check=True)
        pip = [sys.executable, "-m", "pip", "--quiet", "--python", python, "install"]
        uv = [*UV, "pip", "install", "--python", python]
        subprocess.run([*(uv if tool == "uv" else pip), *requirements], cwd=ROOT, check=True)
        repo = request.getfixturevalue("make_repo")({"AGENTS.md": "Mine.\n"})
        program = str(python.with_name("reporeins"))
        repo.spawn(program, "init", "--yes").ok()
        repo.spawn(program, "check", "--full").ok()
        plugins = repo.spawn(program, "plugins", "--json").json
        assert {plugin["state"] for plugin in plugins} == {"on"}
        return [plugin["name"] for plugin in plugins]

    return run


@installs
@pytest.mark.parametrize("tool", ["pip", "uv"])
@pytest.mark.parametrize("place", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["path", "git"])
def test_the_bundle_installs(install, tool, place):
    assert len(install(place, tool=tool)) == len(bundle.members()) - 1


@installs
def test_every_member_installs_from_its_own_wheel(install, tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    wheels = [
        wheel
        for folder in bundle.members()
        for wheel in WheelBuilder(str(ROOT / folder)).build(
            directory=str(tmp_path / "dist"), versions=["standard"]
        )
    ]
    assert len(install(*wheels)) == len(wheels) - 1


@installs
@pytest.mark.parametrize("harness", ["claude", "copilot", "cursor", "opencode"])
def test_core_and_one_harness_are_enough(install, harness):
    assert install("./core", f"./harness_{harness}") == [harness]


def test_the_bundle_lists_every_member():
    assert Path(ROOT, "pyproject.toml").read_text().endswith(bundle.generated())


@pytest.mark.parametrize(
    ("importer", "imported", "allowed"),
    [
        ("reporeins_claude.plugin", "reporeins.api.items", True),
        ("reporeins_claude.plugin", "reporeins.writer.plan", False),
        ("reporeins.compiler", "reporeins_claude.plugin", False),
        ("reporeins_claude.runtime.codec", "json", True),
        ("reporeins_claude.runtime.codec", "attrs", False),
        ("reporeins_claude.runtime.codec", "reporeins_claude.plugin", False),
        ("reporeins_runtime.event", "reporeins.api", False),
    ],
)
def test_the_import_contract(importer, imported, allowed):
    assert (boundaries.breach(importer, imported) == "") is allowed


def test_the_import_contract_finds_a_cycle():
    graph = grimp.ImportGraph()
    for importer, imported in ("ab", "bc", "ac"):
        graph.add_import(importer=importer, imported=imported)
    assert boundaries.cycles(graph) == []
    graph.add_import(importer="c", imported="b")
    (found,) = boundaries.cycles(graph)
    assert "b imports c" in found
