import pytest

from reporeins.api import health
from reporeins.api.families import family
from reporeins_squad.aliases import spelling

CONFIG = ".reporeins/config.yaml"


def project(make_repo, harnesses="claude,copilot,opencode,codex", more=""):
    repo = make_repo({CONFIG: f"# ours\nharnesses: [{harnesses}]\n{more}"})
    repo.run("compile").ok()
    return repo


def routed(repo, agent):
    return next(
        r["models"] for r in repo.run("models", "--json").json["agents"] if r["agent"] == agent
    )


def test_a_tier_is_set_everywhere_and_inherit_restores_the_bytes(make_repo):
    repo = project(make_repo)
    before = repo.snapshot()
    assert set(routed(repo, "reviewer").values()) == {None}
    assert "model:" not in repo.read(".claude/agents/reviewer.md")
    assert "+model: opus" in repo.run("models", "set", "top", "opus", "--dry-run").ok().out
    assert repo.snapshot() == before

    assert "Left codex as it was" in repo.run("models", "set", "TOP", "Opus").ok().out
    assert "model: opus" in repo.read(".claude/agents/reviewer.md")
    assert "model: anthropic/claude-opus-5-5" in repo.read(".opencode/agents/reviewer.md")
    assert "model:" not in repo.read(".claude/agents/qa.md")
    repo.run("check").ok()

    repo.run("models", "set", "top", "inherit").ok()
    assert repo.read(CONFIG).encode() == before[CONFIG][0]


def test_an_agents_own_route_wins_and_passes_the_dispatch_gate(make_repo):
    repo = project(make_repo, "opencode", "models:\n  independent: [reviewer, judge]\n")
    assert "may share the authors' family" in repo.run("models").ok().out
    refused = repo.run("models", "set", "top", "opus")
    assert refused.code == 1
    assert "reviewer is in the claude family" in refused.err
    assert "opus" not in repo.read(CONFIG)

    repo.run("models", "set", "reviewer,judge", "gpt").ok()
    repo.run("models", "set", "top,mid,fast", "sonnet").ok()
    assert routed(repo, "judge") == {"opencode": "openai/gpt-6.1-sol"}
    assert repo.run("models", "--json").ok().json["findings"] == []
    repo.run("gate", "dispatch").ok()
    assert repo.run("models", "set", "engineer", "azure/gpt-5.5", "--harness", "opencode").code == 1


def test_a_clash_written_by_hand_is_critical_and_can_be_mended_in_steps(make_repo):
    more = "models: {independent: [reviewer, judge, jduge], tiers: {top: {copilot: gpt-5.5}}}\n"
    repo = project(make_repo, "copilot", more)
    assert repo.run("models").code == 1
    found = [(f.code, f.severity) for f in health.examine(repo.root).findings]
    assert found.count(("models.same-family", "critical")) == 2
    assert ("models.agent", "warning") in found
    repo.run("models", "set", "reviewer", "opus").ok()
    repo.run("models", "set", "judge", "opus").ok()
    repo.run("models").ok()


def test_config_keeps_its_spelling_comments_and_line_ends(make_repo):
    text = "\ufeffharnesses: [claude]\r\nModels:\r\n Tiers:\r\n  Top:\r\n   Claude: opus # y\r\n"
    repo = make_repo({CONFIG: text, "sub/file": ""})
    assert routed(repo, "judge") == {"claude": "opus"}
    repo.run("models", "--dir", repo.root.name, "set", "top", "sonnet", cwd="..").ok()
    assert repo.read(CONFIG) == text.replace("opus", "sonnet")


def test_mistakes_change_nothing(make_repo):
    repo = project(make_repo, "claude,hermes")
    before = repo.snapshot()
    for arguments, message in [
        (["tpo", "opus"], "Did you mean 'top'?"),
        (["top", "sonet"], "Did you mean 'sonnet'?"),
        (["top", "gpt"], "no id for 'gpt' is known on claude"),
        (["top", "x", "--harness", "hermes"], "not a selected harness that has agents"),
        (["top", "a\nb: c", "--harness", "claude"], "one word"),
    ]:
        outcome = repo.run("models", "set", *arguments)
        assert outcome.code == 1
        assert message in outcome.err
    assert repo.snapshot() == before


def test_missing_tools_are_named(make_repo):
    repo = project(make_repo, "claude", "plugins: {disable: [backlog]}\n")
    assert [
        f.message[-7:] for f in health.examine(repo.root).findings if f.code == "squad.tools"
    ] == ["backlog"]


@pytest.mark.parametrize(
    ("name", "harness", "expected"),
    [
        ("claude-opus-4.8", "claude", "claude-opus-4-8"),
        ("claude-opus-4-8", "copilot", "claude-opus-4.8"),
        ("claude-haiku-4-5-20251001", "copilot", "claude-haiku-4.5"),
        ("gpt-5.4-mini", "opencode", "openai/gpt-5.4-mini"),
        ("gpt-5.5", "codex", "gpt-5.5"),
        ("gemini", "codex", None),
        ("opus", "cursor", None),
        ("openrouter/gpt-5", "opencode", None),
    ],
)
def test_spelling(name, harness, expected):
    assert spelling(name, harness) == expected


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("opus[1m]", "claude"),
        ("bedrock/us.anthropic.claude-opus-5", "claude"),
        ("openai/qwen3-coder", "qwen"),
        ("azure/o3-mini", "gpt"),
        ("ollama/house-model", ""),
    ],
)
def test_family(model, expected):
    assert family(model) == expected
