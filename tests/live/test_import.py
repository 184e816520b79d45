"""An imported project in the client that it came from."""

from reporeins.api.live import Read, Say

FILES = {
    "AGENTS.md": "Shared marker.\n",
    "CLAUDE.md": "Shared marker.\n\nRoot marker.\n",
    ".claude/rules/always.md": "Always marker.\n",
    ".claude/rules/api.md": "---\npaths: api/**\n---\nScoped marker.\n",
    ".claude/agents/Audit.md": "---\nname: auditor\ndescription: Agent marker\n---\nAudit.\n",
    ".claude/skills/ship/SKILL.md": "---\ndescription: Skill marker\n---\nShip.\n",
    ".claude/commands/team/go.md": "---\ndescription: Command marker\n---\nGo.\n",
    "api/a.py": "a = 1\n",
}
KINDS = ("Shared", "Root", "Always", "Scoped", "Agent", "Skill", "Command")


def test_claude_sees_each_thing_once_before_after_and_once_uninstalled(make_repo, run_client):
    repo = make_repo(FILES)

    def seen():
        last = run_client("claude", repo, [Read("api/a.py"), Say("Over")]).thread()[-1]
        return {kind: last.text.count(f"{kind} marker") for kind in KINDS}

    assert seen() == dict.fromkeys(KINDS, 1)
    repo.init(harness="claude,copilot,cursor")
    repo.run("import", "--yes").ok()
    assert seen() == dict.fromkeys(KINDS, 1)
    repo.run("uninstall", "--yes").ok()
    assert seen() == dict.fromkeys(KINDS, 1)
