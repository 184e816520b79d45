import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reporeins_runtime.errors import Refusal
from reporeins_runtime.records import Folder, Record
from reporeins_runtime.workspace import Workspace

AWKWARD = ["---", "\n", "\r\n", "<<<<<<< a\n", "\n>>>>>>> b", " # ", ": ", '"', "'", "- ", "\udc80"]
TEXT = st.lists(st.text(max_size=5) | st.sampled_from(AWKWARD), max_size=6).map("".join)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes").mkdir()
    return Folder(Workspace(str(tmp_path)), "notes")


@settings(deadline=None, max_examples=150)
@given(TEXT, st.lists(TEXT, max_size=3), TEXT)
def test_any_text_comes_back_exactly(title, items, body):
    record = Record(Workspace("."), "a.md")
    record.set(title=title, items=items)
    record.body = body
    stored = record.render().encode().decode().replace("\r", "\n")
    again = Record(record.workspace, "a.md", source=stored)
    assert (again.text("title"), again.items("items"), again.body) == (title, items, body)


def test_a_hand_edit_is_read_and_survives_a_rewrite(folder, tmp_path):
    typed = (
        "---  \n# mine\nTitle: Fix: bug #12\nPRIORITY:P1  # urgent\nDue-Date: 'it''s May'\n"
        'tags: [a, "b, c"]\nsteps:\n- one\n  more\n- two\nextra:\n  deep: {x: 1}\n'
        "why: |\n  first\n    # second\nstate: open\n---\nBody\n"
    )
    path = tmp_path / "notes/A.md"
    path.write_bytes(b"\xef\xbb\xbf" + typed.replace("\n", "\r\n").encode())
    record = folder.get("a")
    assert [record.text(key) for key in ("title", "priority", "due_date", "why")] == [
        "Fix: bug #12",
        "P1",
        "it's May",
        "first\n  # second",
    ]
    assert (record.items("tags"), record.items("steps")) == (["a", "b, c"], ["one more", "two"])
    record.set(state="shut")
    record.save()
    assert path.read_text() == typed.replace("---  ", "---").replace("open", "shut\nversion: 1")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"---\n<<<<<<< ours\na: 1\n=======\na: 2\n>>>>>>> theirs\n---\n", 2, "merge conflict"),
        (b"---\na: 1\nversion: 2\n---\n", 3, "format version 2"),
        (b"---\na: 1\nA: 2\n---\n", 3, "twice"),
        (b"---\na: 1\noops\n---\n", 3, "key: value"),
        (b"---\na: 1\n", 1, "no end"),
        (b"", 1, "no frontmatter"),
        (b"---\na: \xe9\n---\n", 0, "UTF-8"),
    ],
)
def test_a_damaged_file_is_named_and_never_overwritten(folder, tmp_path, content, line, cause):
    (tmp_path / "notes/bad.md").write_bytes(content)
    folder.new("N-").save()
    records, (problem,) = folder.all()
    assert (len(records), problem.file, problem.line) == (1, "notes/bad.md", line)
    assert cause in problem.cause
    with pytest.raises(Refusal):
        folder.new(name="bad").save()
    assert (tmp_path / "notes/bad.md").read_bytes() == content


def test_nothing_is_written_through_a_link_out_of_the_repository(tmp_path):
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/notes").symlink_to(tmp_path)
    with pytest.raises(Refusal, match="leaves the repository"):
        Folder(Workspace(str(tmp_path / "repo")), "notes").new().save()
