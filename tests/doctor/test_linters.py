"""Other people's validators, on everything that the built-in catalogs compile to."""

import json
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from reporeins.plugins import Plugins
from reporeins.testing import unavailable
from tests.harnesses.kit import ALL, item

OWN = {
    ".reporeins/commands/go.md": item("Do $ARGUMENTS.", description="Go: now"),
    ".reporeins/mcp/local.yaml": "command: server\nenv:\n  TOKEN: ${TOKEN}\n",
    ".reporeins/mcp/remote.yaml": "url: https://example.com/mcp\n",
}


@pytest.fixture
def everything(make_repo):
    stacks = {catalog.name for catalog in Plugins.load().catalogs if catalog.layer == "stack"}
    repo = make_repo(OWN)
    repo.init(harness=ALL, profile="full", stack=",".join(sorted(stacks)))
    return repo


def is_cursors_own_form(repo, error):
    """agnix reads a rule's frontmatter as YAML. Cursor reads lines, and wants its globs bare."""
    if error["rule"] != "CUR-003":
        return False
    lines = repo.read(error["file"]).split("---")[1].strip().split("\n")
    return all(re.fullmatch(r"(description|globs|alwaysApply): \S.*", line) for line in lines)


def is_junies_own_form(repo, error):
    """agnix takes a server without `type` for a local one. Junie's format has no such key."""
    if (error["rule"], error["file"]) != ("MCP-009", ".junie/mcp/mcp.json"):
        return False
    servers = json.loads(repo.read(error["file"]))["mcpServers"].values()
    return all("url" in server or "command" in server for server in servers)


def test_agnix_finds_no_true_error(everything):
    agnix = shutil.which("agnix", path=Path(sys.executable).parent)
    if not agnix:
        unavailable("agnix is not installed")
    everything.write(".claude/agents/control.md", "---\nname: control\n---\nNo description.\n")
    found = everything.spawn(agnix, "--format", "json", ".").json["diagnostics"]
    errors = [d for d in found if d["level"] == "error"]
    for is_excused in (is_cursors_own_form, is_junies_own_form):
        errors = [error for error in errors if not is_excused(everything, error)]
    assert {error["file"] for error in errors} == {".claude/agents/control.md"}, errors


def test_the_agent_skills_validator_accepts_every_skill(everything):
    if not find_spec("skills_ref"):
        unavailable("skills-ref is not installed")
    from skills_ref import validate

    shared = sorted(everything.root.glob(".agents/skills/*"))
    assert shared
    for folder in (*shared, *everything.root.glob(".claude/skills/*")):
        assert validate(folder) == [], folder
    # A command in the form of a skill needs two fields that clients know and the standard does not.
    for folder in everything.root.glob(".*/skills/*"):
        file = folder / "SKILL.md"
        own = r"(?m)^(disable-model-invocation|argument-hint): .*\n"
        file.write_text(re.sub(own, "", file.read_text()))
        assert validate(folder) == [], folder
