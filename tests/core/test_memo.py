"""A compile reads again only the items that changed, and ends where a cold build does."""

import json
import marshal
import os
import random
import shutil

import pytest

from reporeins.memo import MEMO_PATH, PROOF_BYTES
from reporeins.reading import yaml
from reporeins.source import fields, templates
from reporeins.testing import Repo

RULE = "---\nglobs: {}/*\n---\n{}\n"
CHOICES = {
    "config.yaml": [f"harnesses: [toy]\nname: {name}\n" for name in ("one", "two")],
    "rules/a.md": [RULE.format(*pair) for pair in ("aa", "ab", "ba")] + [None],
    "rules/b.md": ["---\ncolour: red\n---\nB.\n", "\n---\ncolour: red\n---\nB.\n", None],
    "rules/named.md.jinja": [
        RULE.format("a", "{{ project.name }}"),
        "---\nglobs: '{{ project.name }}/*'\n---\nText.\n",
    ],
    "rules/list.md.jinja": [
        "{{ items | join(' ') }}\n",
        "{% for s in skills %}{{ s.description }} {{ s.resources }}\n{% endfor %}",
    ],
    "skills/s/SKILL.md": [f"---\ndescription: {word}\n---\nText.\n" for word in ("One", "Two")],
    "skills/s/notes.md": ["One.\n", "Two.\n", None],
    "mcp/m.yaml": ["command: one\n", "command: two\n", None],
}
SOURCE = {f".reporeins/{path}": texts[0] for path, texts in CHOICES.items()}


@pytest.fixture
def repo(toy, make_repo):
    repo = make_repo(SOURCE, git=False)
    repo.run("compile").ok()
    return repo


@pytest.fixture
def reread(monkeypatch):
    """The project's files whose fields are read or whose template is rendered from now on."""
    files = set()

    def spy(module, name, file_of):
        function = getattr(module, name)

        def watched(*args):
            if file_of(args).startswith(".reporeins/"):
                files.add(file_of(args).removeprefix(".reporeins/"))
            return function(*args)

        monkeypatch.setattr(module, name, watched)

    spy(fields, "read", lambda args: args[0].file)
    spy(templates, "render", lambda args: args[2])
    return files


def outputs(repo):
    """Entries are spliced into a shared file as they come, so its order is not compared."""
    others = (".reporeins/local", ".reporeins/lock.json", ".reporeins/mcp")
    files = {path: file for path, file in repo.snapshot().items() if not path.startswith(others)}
    return files | {".toy/settings.json": json.loads(repo.read(".toy/settings.json"))}


def warnings(outcome):
    return [line for line in (outcome.out + outcome.err).splitlines() if "colour" in line]


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_in_one_clock_tick_end_where_a_cold_build_does(repo, seed):
    choose = random.Random(seed).choice
    for step in range(25):
        path = choose(list(CHOICES))
        file, text = repo.root / ".reporeins" / path, choose(CHOICES[path])
        if text == (file.read_text() if file.exists() else None):
            continue
        if text is None:
            file.unlink()
        else:
            file.write_text(text)
            os.utime(file, (1, 1))
        warm = repo.run("compile").ok()
        cold = Repo(repo.root.with_name(f"cold{step}"))
        for name in filter(repo.exists, SOURCE):
            cold.write(name, repo.read(name))
        assert warnings(warm) == warnings(cold.run("compile").ok())
        assert outputs(repo) == outputs(cold)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("rules/a.md", RULE.format("a", "New."), set()),
        ("rules/a.md", RULE.format("new", "a"), {"rules/a.md"}),
        ("rules/c.md", "C.\n", {"rules/c.md", "rules/named.md.jinja", "rules/list.md.jinja"}),
    ],
)
def test_only_what_an_edit_can_affect_is_read_again(repo, reread, path, text, expected):
    repo.write(f".reporeins/{path}", text)
    assert warnings(repo.run("compile").ok())
    assert reread == expected


def test_a_full_check_and_a_dry_run_use_no_memo(repo, reread):
    repo.write(".reporeins/rules/a.md", RULE.format("a", "New."))
    before = repo.snapshot()
    for command in (("check", "--full"), ("compile", "--dry-run")):
        reread.clear()
        repo.run(*command)
        assert "mcp/m.yaml" in reread
    assert repo.snapshot() == before


def test_a_changed_plugin_voids_it(repo, reread, add_plugin):
    add_plugin("extra", "WORD = 'one'")
    repo.run("compile").ok()
    reread.clear()
    add_plugin("extra", "WORD = 'two'")
    repo.run("compile").ok()
    assert "mcp/m.yaml" in reread


def test_one_that_comes_with_a_clone_is_not_read(repo, reread, tmp_path):
    """Even at the same path, and with every file's time as it was."""
    shutil.move(repo.root, tmp_path / "origin")
    shutil.copytree(tmp_path / "origin", repo.root)
    repo.write(".reporeins/rules/a.md", RULE.format("a", "New."))
    repo.run("compile").ok()
    assert "mcp/m.yaml" in reread


def falsified(data):
    entries = marshal.loads(data[PROOF_BYTES:])
    changed = {key: value.replace(b"one", b"bad") for key, value in entries.items()}
    assert changed != entries
    return data[:PROOF_BYTES] + marshal.dumps(changed)


@pytest.mark.parametrize(
    "damage",
    [falsified, lambda data: data[:100], lambda data: b"", lambda data: data.ljust(21_000_000)],
)
def test_a_damaged_one_changes_nothing(repo, damage):
    repo.write(MEMO_PATH, damage((repo.root / MEMO_PATH).read_bytes()))
    repo.write(".reporeins/rules/a.md", RULE.format("a", "New."))
    repo.run("compile").ok()
    repo.run("check", "--full").ok()


def test_it_is_not_written_through_a_link_or_over_a_folder(repo):
    memo = repo.root / MEMO_PATH
    repo.write("mine.txt", "Mine.\n")
    for step, obstacle in enumerate((lambda: memo.symlink_to(repo.root / "mine.txt"), memo.mkdir)):
        memo.unlink()
        obstacle()
        repo.write(".reporeins/rules/a.md", RULE.format(step, "New."))
        repo.run("compile").ok()
        assert repo.read("mine.txt") == "Mine.\n"


@pytest.mark.parametrize(
    "text", ["", "a: [x, 'y']\nb:\n  - 1.10\n  - {c: ~}\n", "a: &x {b: 'true'}\nc: *x\n", "[]"]
)
def test_remembered_yaml_keeps_lines_quotes_and_brackets(text):
    def seen(value):
        if isinstance(value, dict):
            return [(seen(key), seen(inner)) for key, inner in value.items()]
        if isinstance(value, yaml.Items):
            return value.typed, list(map(seen, value))
        return value and (value, value.line, value.plain)

    parsed = yaml.parse(text, "file")
    assert seen(yaml.unpacked(marshal.loads(marshal.dumps(yaml.packed(parsed))))) == seen(parsed)
