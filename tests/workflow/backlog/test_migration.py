import pytest

from reporeins_backlog.runtime.lists import find_items
from reporeins_runtime.records import Record
from tests.workflow.tracked import refused

OLD = """# Backlog

We meet on Mondays.

## High priority

- [ ] Fix login
  - it fails on Safari
- [x] Ship v1

## Icebox

- Dark mode

```
- [ ] only an example
```
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("* [X] a\n+ [ ] b\n1. c\n", "a closed P3, b ingested P3, c ingested P3"),
        ("## Done\n- a\n- [ ] b\n## Not done\n- c\n", "a closed P3, b ingested P3, c ingested P3"),
        ("| Feature | Status | Priority |\n|-|-|-|\n| a | Shipped | High |\n", "a closed P1"),
        ("## FEAT-1 a\n\nStatus: on hold\n- detail\n", "FEAT-1 a parked P3"),
        ("<!--\n- a\n-->\n## Notes\n- b\n## P2\n- ~~c~~\n", "~~c~~ closed P2"),
        ("## Q3 goals\n- [ ] a\n- [x] b\n", "a ingested P3, b closed P3"),
        ("## F1 a\nStatus: done\n- detail\n## F2 b\nText.\n", "F1 a closed P3, F2 b ingested P3"),
        ("Plan\n====\n\nDone\n----\n- a\n\nUrgent\n---\n- b\n", "a closed P3, b ingested P1"),
        ("- a\n  b\n  status: done\n- c\nd\n\nprose\n", "a b closed P3, c d ingested P3"),
        ("- [x] a\n  - [ ] part\n- [x] b\n  - [x] part\n", "a ingested P3, b closed P3"),
        ("- DONE: a\n- b (done)\n", "DONE: a closed P3, b (done) closed P3"),
        ("- a ✅\n- [ ] Draw a ✅\n", "a ✅ closed P3, Draw a ✅ ingested P3"),
        ("- Offen: neu\n\n| ID | Titel | Status |\n|-|-|-|\n| 1 | a | Offen |\n", "a ingested P3"),
    ],
)
def test_the_shapes_of_a_list(text, expected):
    items = find_items(text.split("\n"), "BACKLOG.md")
    assert ", ".join(f"{i.title} {i.state} {i.priority}" for i in items) == expected


def test_plain_text_has_an_item_a_paragraph_and_todo_txt_one_a_line():
    lines = ["Speed up", "the export.", "", "Port it"]
    assert [item.title for item in find_items(lines, "TODO")] == ["Speed up", "Port it"]
    assert len(find_items(lines, "todo.txt")) == 3


@pytest.mark.parametrize("saved", [OLD, "\ufeff" + OLD.replace("\n", "\r\n")], ids=["lf", "crlf"])
def test_migration_keeps_every_word_and_is_idempotent(project, saved):
    repo = project({"BACKLOG.md": saved, "todo.txt": "(A) Call back\nx 2026-01-02 Paid\n"})
    repo.backlog("migrate").ok()
    tasks = {task["title"]: task for task in repo.tasks()}
    assert {title: (task["state"], task["priority"]) for title, task in tasks.items()} == {
        "Fix login": ("ingested", "P1"),
        "Ship v1": ("closed", "P1"),
        "Dark mode": ("parked", "P3"),
        "(A) Call back": ("ingested", "P1"),
        "2026-01-02 Paid": ("closed", "P3"),
    }
    assert "it fails on Safari" in tasks["Fix login"]["body"]
    left = repo.read("BACKLOG.md")
    assert all(text in left for text in ("Mondays", "only an example", ".reporeins/backlog/"))
    assert "Fix login" not in left
    (backup,) = repo.root.glob(".reporeins/local/backups/*/BACKLOG.md")
    assert backup.read_bytes() == saved.encode()
    before = repo.snapshot()
    repo.backlog("migrate").ok()
    assert repo.snapshot() == before
    assert repo.gate("backlog") == repo.gate("governance") == []
    repo.write("BACKLOG.md", saved)
    repo.backlog("migrate").ok()
    assert len(repo.tasks()) == 5


def test_the_old_file_stays_unless_the_tasks_read_back(project, monkeypatch):
    repo = project({"BACKLOG.md": OLD, "TODO.md": b"- caf\xe9\n"})
    refused(repo.backlog("migrate", "TODO.md"), "TODO.md", "UTF-8")
    refused(repo.backlog("migrate", "../home/.gitconfig"), "not a file of this project")
    monkeypatch.setattr(Record, "save", lambda record: None)
    refused(repo.backlog("migrate", "BACKLOG.md"), "left as it is")
    assert repo.read("BACKLOG.md") == OLD


def test_underlined_headings_go_once_they_are_empty(project):
    old = "Plan\n====\n\nSoon\n----\n\n- [ ] One\n\nLater\n-----\n\nAsk Ops first.\n\n- [ ] Two\n"
    repo = project({"TODO.md": old})
    repo.backlog("migrate").ok()
    assert repo.read("TODO.md").startswith("Plan\n====\n\nLater\n-----\n\nAsk Ops first.\n\n")


def test_one_title_under_two_headings_is_two_tasks_that_pass_the_gate(project):
    repo = project({"TODO.md": "## API\n- [ ] Add tests\n- [ ] Page\n## Web\n- [ ] add tests\n"})
    repo.backlog("migrate").ok()
    assert sorted(task["area"] for task in repo.tasks()) == ["", "API", "Web"]
    assert repo.gate("backlog") == []
