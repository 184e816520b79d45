import pytest

from reporeins.testing import events

FILES = {
    ".reporeins/rules/python.md": "---\nglobs: '*.py'\n---\nPYTHON RULE\n",
    ".reporeins/rules/api.md": "---\nglobs: api/**\n---\nAPI RULE\n",
    "api/AGENTS.md": b"\xef\xbb\xbfNESTED TEXT\r\n",
    "api/v1/app.py": "",
    "node_modules/x/AGENTS.md": "FOREIGN TEXT",
}


def given(repo, **fields):
    context = events.send(repo, "after_tool", harness="toy", **fields).context
    return [line.split()[0] for line in context.split("\n") if line.isupper()]


@pytest.mark.parametrize(
    "call",
    [
        {"reads": ["api/v1/app.py"]},
        {"write": {"api/new.py": ""}},
        {"command": "cd api && sed -n 1,9p v1/app.py"},
        {"command": "cat api/v1/*"},
        {"command": "echo x >> app.py", "cwd": "api/v1"},
    ],
)
def test_the_first_touch_brings_the_instructions_once(toy_project, call):
    repo = toy_project(FILES)
    assert given(repo, **call) == ["NESTED", "API", "PYTHON"]
    assert given(repo, **call) == []


def test_each_context_gets_them_and_compaction_renews_them(toy_project):
    repo = toy_project(FILES)
    assert "PYTHON RULE" not in repo.read("AGENTS.md")
    for context in ({}, {"subagent": "a"}, {"session": "../other"}):
        assert given(repo, reads=["a.py"], **context) == ["PYTHON"]
    events.send(repo, "session_start", harness="toy")
    assert given(repo, reads=["a.py"]) == []
    for kind, fields in (("before_compact", {}), ("session_start", {"compacted": True})):
        events.send(repo, kind, harness="toy", **fields)
        assert given(repo, reads=["a.py"]) == ["PYTHON"]
    assert given(repo, reads=["a.py"], subagent="a") == []


def test_nothing_comes_from_outside_the_project(toy_project):
    repo = toy_project({**FILES, "lib/a": "", "../private.md": "PRIVATE TEXT"})
    (repo.root / "lib/AGENTS.md").symlink_to("../../private.md")
    assert given(repo, reads=["lib/a", "node_modules/x/a", "../a.py", "README.md"]) == []
    assert given(repo, command="echo a.py; rm a.py") == []


def test_what_the_model_already_has_is_not_repeated(toy_project):
    repo = toy_project(FILES)
    assert given(repo, command="cat api/AGENTS.md") == ["API"]
    assert given(repo, reads=["api/a"]) == []
    assert given(repo, command="grep x api/AGENTS.md", session="b") == ["NESTED", "API"]
    repo = toy_project(FILES, domain="unread")
    assert given(repo, reads=["api/a"]) == ["API"]
    assert given(repo, write={"api/a": ""}) == []
    assert given(repo, write={"api/a": ""}, session="b") == ["NESTED", "API"]


def test_what_a_client_would_cut_is_named_instead(toy_project):
    rule = "---\nglobs: a.py\n---\n" + "word " * 800 + "END"
    repo = toy_project({f".reporeins/rules/r{number}.md": rule for number in range(4)})
    context = events.send(repo, "after_tool", harness="toy", reads=["a.py"]).context
    assert len(context) < 10_000
    assert context.count("END") == 2
    assert context.endswith("rules/r2.md\n- .reporeins/compiled/rules/r3.md")
