import json

import pytest

from reporeins_authors import command_lines

SKILL = "---\ndescription: Use when cutting a release\n---\nFollow [the list](notes/list.md).\n"
CLEAN = {
    "rules/tests.md.jinja": "---\nwhen: {commands.e2e: true}\n---\nRun `{{ commands.e2e }}`.\n",
    "agents/strict.md": "---\nextends: reviewer\ndescription: Hard\nskills: [release]\n---\nNo.\n",
    "skills/release/SKILL.md": SKILL,
    "skills/release/notes/list.md": "1. Tag.\n",
    "skills/hotfix/SKILL.md": "---\rdescription: Hurry\r---\rSee [it](../release/SKILL.md).\r",
    "skills/release/logo.png": b"\x89PNG\r\n\x1a\n\0\0",
    "stacks/go/agents/strict.md": "---\nextends: strict\n---\nUse the `release` skill.\n",
    "mcp/tracker.yaml": "command: tracker\nenv: {API_TOKEN: '${API_TOKEN}'}\noptional: true\n",
}
PARAGRAPH = "Before you merge, run the migrations on a copy of production,\nand time each one.\n"


def found(repo, *arguments):
    answer = repo.run("catalog", "check", "--json", *arguments)
    assert answer.code == (not answer.json["clean"])
    return [(f["code"], f["file"], f["line"]) for f in answer.json["findings"]]


def test_every_fault_is_named_with_its_file_and_line(make_repo):
    faults = {
        "agents/helper.md": "---\ndescription: Helps\nskills: [relese]\n---\nHelp.\n",
        "agents/orphan.md": "---\nextends: nobody\n---\nText.\n",
        "commands/ship.md": "Ship.\n\n```sh\nreporeins check --ful\n```\n",
        "docs/a.md": f"# A\n\n{PARAGRAPH}",
        "docs/b.md": f"---\ndescription: B\n---\n{PARAGRAPH.replace(chr(10), ' ')}",
        "hooks/bad.py": "\ndef before_tool(:\n",
        "mcp/leak.yaml": "command: x\nenv:\n  T: ghp_" + "u8Jq2LmX0cVb7RtYw4NzKe9HsDa1PfGo5iUx\n",
        "rules/needy.md.jinja": "Run:\n{{ commands.lint }}\n",
        "rules/rare.md.jinja": "---\nwhen: {domain: rare}\n---\n{{ nothing }}\n",
        "rules/slip.md": "---\nglob: '*.py'\n---\nText.\n",
        "rules/todo.md": "Text.\nTODO the rest.\n",
        "rules/stray.txt": "Text.\n",
        "stacks/go/rules/go.md": "See .reporeins/compiled/docs/gone.md.\n",
        "skills/copy/SKILL.md": SKILL,
        "skills/release/notes/list.md": "1. Tag.\n2. Push.\u202e\n",
    }
    assert found(make_repo(CLEAN | faults)) == [
        ("catalog.reference", "agents/helper.md", 3),
        ("source.refused", "agents/orphan.md", 2),
        ("catalog.command", "commands/ship.md", 4),
        ("catalog.repeat", "docs/b.md", 4),
        ("source.refused", "hooks/bad.py", 2),
        ("catalog.secret", "mcp/leak.yaml", 3),
        ("source.refused", "rules/needy.md.jinja", 2),
        ("source.refused", "rules/rare.md.jinja", 4),
        ("source.refused", "rules/slip.md", 2),
        ("source.unread", "rules/stray.txt", 0),
        ("source.placeholder", "rules/todo.md", 2),
        ("catalog.link", "skills/copy/SKILL.md", 4),
        ("catalog.description", "skills/release/SKILL.md", 1),
        ("catalog.hidden", "skills/release/notes/list.md", 2),
        ("catalog.reference", "stacks/go/rules/go.md", 1),
    ]


def test_the_index_is_written_on_request_and_then_kept_true(make_repo):
    repo = make_repo(CLEAN)
    before = repo.snapshot()
    repo.run("catalog", "check", cwd="skills/release").ok()
    repo.run("catalog", "check", "--write", "--dry-run").ok()
    assert repo.snapshot() == before

    repo.run("catalog", "check", "--write").ok()
    items = {item["id"]: item for item in json.loads(repo.read("index.json"))["items"]}
    assert list(items) == [
        "agents/strict",
        "mcp/tracker",
        "rules/tests",
        "skills/hotfix",
        "skills/release",
        "stacks/go/agents/strict",
    ]
    assert items["rules/tests"]["when"] == {"commands.e2e": True}
    repo.commit()
    assert found(repo.clone(crlf=True)) == []

    repo.write("skills/release/notes/list.md", "1. Sign.\n")
    assert found(repo) == [("catalog.index", "index.json", 0)]
    repo.run("catalog", "check", "--write").ok()
    assert repo.snapshot().keys() - before.keys() == {"index.json"}


def test_what_is_not_ours_is_refused_and_left(make_repo):
    repo = make_repo({f"shop/{path}": text for path, text in CLEAN.items()})
    assert "is not a catalog" in repo.run("catalog", "check").err
    repo.write("shop/index.json", '{"name": "mine"}')
    assert "not a catalog's index" in repo.run("catalog", "check", "shop", "--write").err
    assert repo.read("shop/index.json") == '{"name": "mine"}'


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reporeins backlog add 'use --force' --dir=x && git push --tags", ""),
        ("python3 .reporeins/run.py new adr TITLE  # --nope", ""),
        ("reporeins <command> --anything", ""),
        ("pip install reporeins now", ""),
        ("cd x && reporeins backlog lsit", "`reporeins backlog` has no command 'lsit'"),
        ("reporeins gate [--bse REF]", "`reporeins gate` has no option --bse"),
        ("python3 .reporeins/run.py compile", ".reporeins/run.py does not have `compile`"),
    ],
)
def test_command_lines(line, cause):
    assert "".join(fault[1] for fault in command_lines.faults(f"Run `{line}`.")) == cause
