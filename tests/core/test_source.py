"""Layers, templates and the files that people really save."""

import pytest

from reporeins.api import Refusal

CLEAN = '---\ndescription: "Use when: testing"\nglobs: ["*.ts", "src/*.js"]\n---\nBody {{ x }}.\n'
LOOSE = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "blank line first": "\n" + CLEAN,
    "unquoted": "---\ndescription: Use when: testing\nglobs: *.ts, src/*.js\n---\nBody {{ x }}.",
    "case": CLEAN.replace("globs", "Globs").replace("description", "DESCRIPTION"),
    "another client's key": CLEAN.replace("globs", "applyTo"),
    "tabs": CLEAN.replace(' ["*.ts", "src/*.js"]', "\n\t- *.ts\n\t- ./src/*.js"),
    "backslashes": CLEAN.replace('"src/*.js"', "'src\\*.js'"),
    "spaces after the fence": CLEAN.replace("---\n", "---  \n"),
}


def agent(fields, body="Work.\n"):
    return f"---\ndescription: An agent\n{fields}\n---\n{body}"


@pytest.mark.parametrize("text", [CLEAN, *LOOSE.values()], ids=["clean", *LOOSE])
def test_a_loose_rule_reads_as_the_clean_one(source, text):
    rule = source({"rules/My Rule.MD": text})["rules/my-rule"]
    assert rule.description == "Use when: testing"
    assert rule.globs == ("**/*.ts", "src/*.js")
    assert rule.body == "Body {{ x }}.\n"


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("rules/a.md", "---\nglob: '*.py'\n---\nText", "a.md:2: unknown key 'glob'"),
        ("rules/a.md", "---\nglobs: a\nglobs: b\n---\nText", "a.md:3: 'globs' is set twice"),
        ("rules/a.md", "---\nglobs: a\nText", "a.md:1: the frontmatter never ends"),
        ("rules/a.md", b"One\ncaf\xe9", "a.md:2: is not UTF-8"),
        ("rules/a.md", "A\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n", "a.md:2: has an unresolved"),
        ("rules/a.md", f"---\nglobs: '{'{a,b}' * 40}'\n---\nText", "expands to more than 256"),
        ("rules/a.md", f"---\nwhen: {'[' * 9000}\n---\nText", "32 levels"),
        ("rules/a.md", "x" * 1_000_001, "larger than 1 MB"),
        ("rules/aux.md", "Text", "cannot be an item's name"),
        ("rules/a.md.jinja", "One\n{{ absent }}", "a.md.jinja:2: template"),
        ("rules/a.md.jinja", "{{ config.__class__.__mro__ }}", "unsafe"),
        ("rules/a.md.jinja", "{{ 'x' * 10000000000 }}", "not available"),
        ("agents/a.md", agent("tools: [read, serch]"), "Did you mean 'search'?"),
        ("agents/a.md", agent("steps: many"), "a.md:3: steps: expected a whole number"),
        ("agents/a.md", agent("extends: reviwer"), "Did you mean 'reviewer'?"),
        ("mcp/a.yaml", "command: a\nurl: b\n", "exactly one of command and url"),
        ("mcp/a.yaml", "command: a\nargs: --port 80\n", "a.yaml:2: args: expected a list"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_place(source, path, text, message):
    with pytest.raises(Refusal) as refusal:
        source({path: text})
    assert message in str(refusal.value)


def test_an_alias_bomb_is_refused(source):
    levels = [f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(9)]
    with pytest.raises(Refusal, match="aliases included"):
        source({"mcp/a.yaml": "\n".join(["env:", "  l0: &l0 [x]", *levels])})


def test_names_that_differ_only_in_case_are_refused(source):
    with pytest.raises(Refusal, match="has the same name"):
        source({"rules/Style.md": "One", "rules/style.md": "Two"})


def test_values_stay_as_typed(source):
    server = source({"mcp/a.yaml": "command: a\nargs: [1.10, no, 010]\nenv: {K: '${K}'}"})["mcp/a"]
    assert (server.args, server.env) == (("1.10", "no", "010"), {"K": "${K}"})


def test_the_project_replaces_extends_and_drops(source):
    items = source(
        {
            "rules/invariants.md": "Ours.",
            "agents/reviewer.md": "---\nextends: reviewer\nsteps: 5\nnever: [Guess.]\n---\nAlso.",
        },
        "drop: [skills/self-verify]",
    )
    reviewer = items["agents/reviewer"]
    assert items["rules/invariants"].body == "Ours.\n"
    assert "skills/self-verify" not in items
    assert (reviewer.steps, reviewer.read_only, len(reviewer.never)) == (5, True, 2)
    assert reviewer.body.index("You review") < reviewer.body.index("Also.")


def test_a_circle_of_extends_is_refused(source):
    with pytest.raises(Refusal, match="circle"):
        source({"agents/a.md": agent("extends: b"), "agents/b.md": agent("extends: a")})


@pytest.mark.parametrize(
    ("fields", "config", "present"),
    [
        ("when: {commands.test: true}", "commands: {test: pytest}", True),
        ("when: {commands.test: true}", "", False),
        ("when: {harnesses: [other, toy]}", "", True),
        ("when: {domain: tax}", "domain: games", False),
        ("optional: true", "", False),
        ("optional: true", "include: [a]", True),
        ("abstract: true", "include: [a]", False),
    ],
)
def test_config_decides_whether_an_item_applies(source, fields, config, present):
    assert ("agents/a" in source({"agents/a.md": agent(fields)}, config)) is present


def test_what_a_template_brings_in_stays_text(source):
    template = "---\ndescription: '{{ project.name }}'\n---\n{{ project.domain }}"
    rule = source({"rules/a.md.jinja": template}, "name: 'a: [b'\ndomain: '{{ 1 }}'")["rules/a"]
    assert (rule.description, rule.body) == ("a: [b", "{{ 1 }}\n")


def test_a_read_only_agent_cannot_delegate_to_a_writing_one(source):
    items = source(
        {
            "agents/asker.md": agent("tools: Read, Task"),
            "agents/narrow.md": agent("tools: [read, delegate]\ndelegates: [writer]"),
            "agents/writer.md": agent(""),
        }
    )
    assert items["agents/asker"].delegates == ("narrow",)
    assert items["agents/narrow"].tools == ("read",)
