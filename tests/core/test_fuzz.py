"""Damaged input gets a result or a refusal from each of our parsers, never a crash."""

import random

import pytest

from reporeins.api import Edit, Refusal
from reporeins.api.config import CONFIG_PATH
from reporeins.api.tree import Tree
from reporeins.editors import block, open_document
from reporeins.plugins import Plugins
from reporeins.reading.config import ConfigFile
from reporeins.source.drafts import Folder
from reporeins.source.resolve import finish, no_layers
from reporeins.writer import ledger
from reporeins.writer.plan import after, edit_steps
from reporeins_backlog.runtime.lists import find_items
from reporeins_runtime import markdown
from reporeins_runtime.records import Record

PIECES = [
    *"\n\r\t :,-#*&!|>[]{}()'\"\\/.=`~\0\ufeff\u2028\u00a0\u00b2é😀",
    *("\n---\n", "\n  ", "\n- ", ": ", "<<: ", "&a ", "*a", "{{", "<!--", "-->", "```", "[]", "{}"),
]
SOURCES = {
    "rules/a.md": "---\nglobs: ['s/*.{js,ts}', a]\nwhen: {commands.test: true}\n---\nText\n",
    "agents/a.md": "---\ntools: Read, Bash\nsteps: 3\noverrides: {toy: {a: 1}}\n---\nText",
    "skills/a/SKILL.md.jinja": "---\nlicense: a\n---\n{% for a in items %}{{ a }}{% endfor %}.",
    "mcp/a.yaml": "command: &a run\nargs: [*a, 1]\nenv:\n  K: ${K}\n",
    "mcp/a.json": '// c\n{"command": "run", "args": ["a"], "env": {"K": "v"}}',
    "config.yaml": "version: 1\nharnesses: [toy]\ncommands:\n  test: a\nbudgets: {a: 1}\n",
}
SHARED = {
    "a.json": '// c\n{\n  "mcp": {"a": [1, "b"]}, /* d */\n  "e": null,\n}\n',
    "a.toml": '# c\ne = [1, "b"]\nf.g = {h = 1}\n\n[mcp.a]\nb = """\nc"""\n[[i]]\nj = 1\n',
    "a.yaml": "# c\nmcp:\n  a: [1, b]\ne:\n  - f: |\n      g\n",
}
TASKS = (
    "# P1\n- [ ] One\n  - Owner: a\n\nNext\n----\n| Task | Status |\n|---|---|\n| Two | done |\n"
)


def survive(text, read, rounds=300):
    """`read` takes the text and, with a few pieces put in or cut out, some copies of it."""
    read(text)
    chance, accepted = random.Random(text), 0
    for _ in range(rounds):
        damaged = text
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(damaged) + 1)
            piece, cut = chance.choice([*PIECES, ""]), chance.choice([0, 0, 1, 6])
            damaged = damaged[:at] + piece + damaged[at + cut :]
        try:
            read(damaged)
            accepted += 1
        except Refusal as refusal:
            if not refusal.file:
                pytest.fail(f"'{refusal}' names no file, for {damaged!r}")
        except Exception as error:
            error.add_note(repr(damaged))
            raise
    assert accepted


@pytest.mark.parametrize("path", SOURCES)
def test_source(toy, tmp_path, path):
    empty, plugins = Tree(tmp_path), Plugins.load(())

    def read(text):
        files = {CONFIG_PATH: SOURCES["config.yaml"], f".reporeins/{path}": text}
        tree = after(empty, edit_steps(empty, [Edit(*pair) for pair in files.items()]))
        layers = no_layers(ConfigFile(tree).complete(), plugins, [])
        layers.add(Folder(tree, ".reporeins/", "project", []).drafts())
        finish(layers)

    survive(SOURCES[path], read, 150)


@pytest.mark.parametrize("path", SHARED)
def test_a_shared_file_that_is_accepted_comes_back(path):
    def read(text):
        document = open_document(path, text.encode(), {})
        document.put(("ours",), {"run": "it"})
        document.remove(("ours",))
        assert document.content == text.encode()

    survive(SHARED[path], read, 150)


def test_a_block():
    text = block.put(b"# Mine\n\n```\ncode\n```\n", "A.md", "Ours").decode()
    survive(text, lambda text: block.remove(block.put(text.encode(), "A.md", "New"), "A.md"))


def test_the_lock():
    lock = ledger.Lock(outputs=(ledger.Record("a.json", "entry", "1", ("b",), memo={"c": 1}),))
    survive(lock.render().decode(), lambda text: ledger.parse(text.encode(), "lock.json"))


def test_a_record_that_is_accepted_keeps_its_fields_in_a_rewrite():
    def read(text):
        record = Record(None, "a.md", source=text)
        record.number("rounds")
        record.set(state="new")
        assert Record(None, "a.md", source=record.render()).fields == record.fields

    survive(
        "---\ntitle: 'a: b'\nrounds: 2\npaths: [a, \"b\"]\nwhy: |\n  c\nl:\n  - d\n---\nBody", read
    )


def test_markdown_and_todo_lists():
    def read(text):
        lines = text.split("\n")
        assert all(section.line <= len(lines) for section in markdown.sections(text))
        assert all(item.start < item.end <= len(lines) for item in find_items(lines, "TODO.md"))

    survive(TASKS, read)
