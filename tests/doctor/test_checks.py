"""Each check that holds for every harness, broken once."""

import sys

import pytest

from tests.doctor.kit import change, codes, findings
from tests.harnesses.kit import item

pytestmark = pytest.mark.usefixtures("unfired")
RULE, SCRIPT = ".reporeins/rules/own.md", ".reporeins/skills/own/scripts/run.sh"


@pytest.fixture
def installed(make_repo):
    def install(files=None):
        repo = make_repo({"src/app.py": "", "docs/guide.md": "", **(files or {})})
        repo.init(harness="claude")
        return repo

    return install


def places(repo, code):
    return [(f["file"], f["line"]) for f in findings(repo) if f["code"] == code]


def test_drift_of_each_kind_is_named_and_repaired(installed):
    repo = installed({".reporeins/commands/old.md": item(), RULE: "One.\n"})
    (repo.root / ".reporeins/commands/old.md").unlink()
    (repo.root / ".claude/settings.local.json").unlink()
    repo.write(RULE, "Two.\n")
    repo.write(".reporeins/commands/new.md", item())
    assert codes(repo) == {"drift.missing", "drift.stale", "drift.orphaned", "drift.local"}
    assert findings(repo, "--fix") == []


def test_a_clone_with_crlf_needs_only_its_local_wiring(installed):
    repo = installed({"AGENTS.md": "\ufeff# Ours\n\nSee [the guide](docs/guide.md).\n"})
    repo.commit()
    assert codes(repo.clone(crlf=True)) == {"drift.local"}


def test_the_users_own_file_and_a_link_out_are_told(make_repo, tmp_path):
    repo = make_repo({".claude/commands/go.md": "Mine.\n", ".reporeins/commands/go.md": item()})
    (repo.root / ".claude/skills").symlink_to(tmp_path / "home")
    repo.init(harness="claude")
    assert codes(repo) == {"drift.yours", "drift.unreachable"}


def test_run_bits_in_the_source_the_output_and_git(installed):
    repo = installed({".reporeins/skills/own/SKILL.md": item(), SCRIPT: "#!/bin/sh\n"})
    assert places(repo, "source.mode") == [(SCRIPT, 1)]
    assert findings(repo, "--fix") == []
    output = ".claude/skills/own/scripts/run.sh"
    (repo.root / output).chmod(0o644)
    repo.commit()
    assert codes(repo) == {"drift.mode", "git.mode"}
    assert codes(repo, "--fix") == {"git.mode"}


def test_outputs_that_git_ignores(installed):
    (found,) = findings(installed({".gitignore": "runtime/\n"}))
    assert found["code"] == "git.ignored"
    assert ".reporeins/runtime/" in found["message"]


def test_every_skeleton_counts_as_unfilled(installed):
    repo = installed()
    kinds = ("rule", "agent", "skill", "command", "mcp", "doc")
    for kind in kinds:
        repo.run("new", kind, f"my-{kind}").ok()
    assert len(places(repo, "source.placeholder")) == len(kinds)


def test_placeholders_are_told_from_talk_of_them(installed):
    fine = (
        "Leave no TODO behind.\n- `TODO`: avoid.\nUse {{ name }}.\n```\nTODO x\n```\n[A_B](docs)\n"
    )
    repo = installed({"AGENTS.md": f"{fine}# [PROJECT_NAME]\n", RULE: fine})
    assert places(repo, "source.placeholder") == [("AGENTS.md", 8)]


def test_dead_links_imports_and_paths(installed):
    fine = (
        "[a](docs/guide.md#top) [b](https://example.com/x.md) [c](#top) `src/app.py` @decorator\n"
        "`elsewhere/x.py` `src/*.py` `src/foo.py` `src/built.js` [d](../outside.md) `[e](no.md)`\n"
    )
    dead = "[a](docs/gone%20away.md)\n@docs/old.md\n`src/moved.py`\n"
    repo = installed({"AGENTS.md": fine + dead, ".gitignore": "built.js\n"})
    assert places(repo, "source.reference") == [("AGENTS.md", line) for line in (3, 4, 5)]


def test_a_skills_links_start_in_its_folder(installed):
    body = "[a](notes.md)\n[b](scripts/gone.py)"
    home = ".reporeins/skills/own"
    repo = installed({f"{home}/SKILL.md": item(body, description="x"), f"{home}/notes.md": ""})
    assert places(repo, "source.reference") == [(f"{home}/SKILL.md", 5)]


@pytest.mark.parametrize(
    ("globs", "idle"),
    [("*.rs", True), ("src/*.{py,pyi}", False), ("src/**,lib/**", True), ("src", False)],
)
def test_globs_that_match_nothing(installed, globs, idle):
    assert places(installed({RULE: item(globs=globs)}), "source.glob") == [(RULE, 2)] * idle


def test_a_rule_that_agents_md_has_already(installed):
    text = "Run the formatter before each commit.\n"
    assert codes(installed({"AGENTS.md": text, RULE: text})) == {"duplicate.rule"}


def test_a_single_agents_model_is_checked_too(installed):
    config = "models: {agents: {reviewer: {claude: opsu}}}\n"
    (found,) = findings(installed({".reporeins/config.yaml": config}))
    assert found["remedy"] == "Did you mean 'opus'?"


def test_a_model_routed_to_a_misspelt_harness(installed):
    config = "models: {tiers: {top: {cluade: opus, codex: gpt-5.5}}}\n"
    (found,) = findings(installed({".reporeins/config.yaml": config}))
    assert found["remedy"] == "Did you mean 'claude'?"


def test_the_budget_names_the_dearest_item_and_can_be_raised(installed):
    repo = installed({RULE: "word " * 4000})
    (found,) = findings(repo)
    assert found["code"] == "budget.exceeded"
    assert ": rules/own (5000)" in found["message"]
    change(repo, ".reporeins/config.yaml", lambda text: text + "budgets: {always_loaded: 9000}\n")
    assert findings(repo) == []


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("import absent_module", "plugin.broken"),
        (
            "def reporeins_commands(): return [Command('x', '', 'absent.cli:x')]",
            "plugin.incomplete",
        ),
        ("def reporeins_validate(): raise KeyError('x')", "check.failed"),
    ],
)
def test_a_broken_plugin_is_critical_and_hides_nothing(installed, add_plugin, source, code):
    repo = installed({RULE: "TODO write\n"})
    decorator = "@hookimpl\n" * source.startswith("def")
    add_plugin("another", f"from reporeins.api import *\n{decorator}{source}\n")
    found = findings(repo)
    assert (found[0]["code"], found[0]["severity"]) == (code, "critical")
    assert "source.placeholder" in {finding["code"] for finding in found}


def test_a_hook_that_cannot_be_imported(installed, monkeypatch):
    repo = installed()
    monkeypatch.setitem(sys.modules, "reporeins_guard_git.runtime.guard", None)
    assert codes(repo) == {"plugin.incomplete"}


def test_a_catalog_item_that_points_at_a_dropped_document(installed, add_plugin, tmp_path):
    (tmp_path / "catalog/commands").mkdir(parents=True)
    (tmp_path / "catalog/commands/go.md").write_text("Read .reporeins/compiled/docs/gone.md.\n")
    add_plugin(
        "another",
        f"""
        from pathlib import Path
        from reporeins.api import Catalog, hookimpl
        @hookimpl
        def reporeins_catalogs():
            return [Catalog("another", Path({str(tmp_path / "catalog")!r}))]
        """,
    )
    assert codes(installed()) == {"source.reference"}
