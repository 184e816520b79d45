"""Compile, import, compile gives the same files."""

import random

import pytest

HARNESSES = ["claude", "codex", "copilot", "cursor", "hermes", "junie", "opencode"]
TEXTS = [
    "Use when: testing",
    "Fixes #12, and [more]",
    "[draft] {{ braces }} and 'quotes' in \"it\"",
    "*starred* 100% @home",
    "naïve 日本語",
    "1.10",
    "no",
    "back\\slash",
]
LINES = [*TEXTS, "# Heading", "- an item", "```\ncode\n\n---\n```", "key: value", "$ARGUMENTS"]
GLOBS = ["*.ts", "src/**/*.{py,pyi}", "docs/", "a b/*.md"]
TOOLS = ["search", "edit", "shell", "web"]
SERVERS = [
    "command: npx\nargs: [-y, 'a server', '1.10']\n",
    "command: db\nargs: ['--at=${HOST}']\nenv: {TOKEN: '${DB_TOKEN}', MODE: 'a b;c'}\n",
    "command: db\nenv: {API_KEY: '${API_KEY}'}\n",
    "url: https://example.com/mcp\nheaders: {X-Team: a}\n",
    "url: https://example.com/mcp\nheaders: {Authorization: 'Bearer ${KEY}'}\n",
]


def source(rng):
    def item(name, *fields):
        description = rng.choice(TEXTS).replace("'", "''")
        head = "\n".join([f"description: '{description}'", *filter(None, fields)])
        return f"---\n{head}\n---\n{name} first.\n\n" + "\n".join(rng.sample(LINES, 4)) + "\n"

    def maybe(text):
        return rng.choice([text, ""])

    files = {}
    for n in range(3):
        tools = ", ".join(["read", *rng.sample(TOOLS, rng.randrange(4))])
        limits = maybe(f"tools: [{tools}]"), maybe("steps: 7"), maybe("skills: [skill-0]")
        user_only = maybe("disable-model-invocation: true")
        files |= {
            f"rules/rule-{n}.md": item(f"Rule {n}", f"globs: {', '.join(rng.sample(GLOBS, 2))}"),
            f"agents/agent-{n}.md": item("Agent", *limits, maybe("never: [Push.]")),
            f"skills/skill-{n}/SKILL.md": item("Skill", user_only, maybe("metadata: {v: 1.10}")),
            f"skills/skill-{n}/data/{n}.bin": rng.randbytes(20),
            f"commands/command-{n}.md": item("Command", maybe("argument-hint: [file]")),
            f"mcp/server-{n}.yaml": rng.choice(SERVERS),
        }
    return {f".reporeins/{path}": content for path, content in files.items()}


def outputs(repo):
    found = {path: file for path, file in repo.snapshot().items() if isinstance(file, tuple)}
    return {path: file[0] for path, file in found.items() if not path.startswith(".reporeins/")}


@pytest.mark.parametrize("seed", range(14))
def test_importing_the_outputs_and_compiling_gives_them_again(make_repo, seed):
    rng = random.Random(seed)
    chosen = ",".join([HARNESSES[seed]] if seed < 7 else rng.sample(HARNESSES, rng.randint(2, 7)))
    first = make_repo(source(rng), name="a/shop")
    first.init(harness=chosen)
    compiled = outputs(first)
    ours = ("-0", "-1", "-2", "mcp.json")
    natives = {p: data for p, data in compiled.items() if any(mark in p for mark in ours)}
    second = make_repo(natives, name="b/shop")
    second.init(harness=chosen)
    for path in {"opencode.json", ".codex/config.toml"} & compiled.keys():
        second.write(path, compiled[path])

    imported = second.run("import", "--yes").ok()

    assert "Left in place" not in imported.out
    assert "differs" not in imported.out
    assert second.exists(".reporeins/skills/skill-0/SKILL.md")
    again = outputs(second)
    assert {path: again.get(path) for path in natives} == natives
    assert again.keys() == compiled.keys()
    for path in {"opencode.json", ".codex/config.toml"} & compiled.keys():
        assert sorted(again[path].split()) == sorted(compiled[path].split())
    before = first.snapshot()
    assert "Nothing to import" in first.run("import", "--yes").ok().out
    assert first.snapshot() == before


def test_a_description_with_a_colon_and_a_bare_glob_survive(make_repo):
    rule = "---\ndescription: Use when: testing\nglobs: *.ts\n---\nBe exact.\n"
    first = make_repo({".reporeins/rules/exact.md": rule})
    first.init(harness="cursor")
    native = first.read(".cursor/rules/exact.mdc")
    second = make_repo({".cursor/rules/exact.mdc": native, ".cursor/rules/bad.mdc": "---\na: b\n"})
    second.init(harness="cursor")

    out = second.run("import", "--yes").ok().out

    assert "Use when: testing" in second.read(".reporeins/rules/exact.md")
    assert second.read(".cursor/rules/exact.mdc") == native
    assert ".cursor/rules/bad.mdc:1: the frontmatter never ends" in out
