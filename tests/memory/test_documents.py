import random
import string

import pytest

from reporeins.api import health

LONG = ".reporeins/memory/long.md"
SHORT = ".reporeins/local/memory/short.md"
CONFLICT = "# C\n<<<<<<< ours\n- a\n=======\n- b\n>>>>>>> theirs\n"


def configure(repo, text):
    repo.write(".reporeins/config.yaml", f"harnesses: [claude]\n{text}\n")
    repo.run("compile").ok()


def test_a_fresh_install_has_no_documents_and_reading_makes_none(repo, memory):
    before = repo.snapshot()

    state = memory("status")

    assert {d["name"]: d["budget"] for d in state["documents"]}.items() >= {
        "long": 4000, "short": 2500, "codemap": 2000, "design": 3000, "profile": 1500,
    }.items()  # fmt: skip
    assert not any(document["exists"] for document in state["documents"])
    assert memory("show", "long")["text"] == memory("context")["text"] == ""
    assert repo.snapshot() == before
    assert not repo.exists(".reporeins/memory")
    assert repo.read("AGENTS.md").count("run.py memory") == 1


@pytest.mark.parametrize(
    "args",
    [
        ("add", "long", "x"),
        ("seed", "design"),
        ("focus", "x"),
        ("note", "x"),
        ("compress",),
        ("instinct", "add", "x", "--evidence", "y"),
        ("profile", "set", "go", "expert"),
        ("wiki", "add", "x", "--text", "y"),
    ],
)
def test_a_dry_run_writes_nothing(repo, memory, args):
    memory("focus", "Before")
    before = repo.snapshot()
    memory(*args, "--dry-run")
    assert repo.snapshot() == before


def test_a_line_lands_once_in_its_section_as_text(repo, memory):
    for _ in range(2):
        memory("add", "long", "Postgres\n## Constraints <!-- 16", "--section", "STACK", cwd="src")
    memory("add", "long", "No ORM", "--section", "decision")

    text = repo.read(LONG)
    assert "## Stack\n\n- Postgres ## Constraints &lt;!-- 16\n\n## Constraints\n" in text
    assert text.endswith("## Active decisions\n\n- No ORM\n")
    assert "Did you mean 'Stack'" in repo.run("memory", "add", "long", "x", "--section=stak").err


def test_a_document_saved_on_windows_keeps_its_text_and_line_ends(repo, memory):
    repo.write(LONG, "\ufeff# Ours\r\n\r\nSTACK\r\n-----\r\n* Go\r\n```\r\n# code\r\n```\r\n")

    memory("add", "long", "Redis", "--section", "stack")

    assert repo.read(LONG).endswith("* Go\r\n```\r\n# code\r\n```\r\n\r\n- Redis\r\n")


def test_credentials_are_masked_and_the_personal_stays_out_of_git(repo, memory, approve):
    token = "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
    repo.commit()
    memory("add", "long", f"Deploy with {token}")
    memory("wiki", "add", "Login", "--text", f"Use {token}")
    memory("note", token)
    memory("focus", "Mine")
    memory("profile", "set", "go", "expert")
    approve().ok()

    assert token not in str(repo.snapshot())
    assert repo.git("status", "--porcelain") == "?? .reporeins/memory/\n"
    assert sorted(path.name for path in (repo.root / LONG).parent.iterdir()) == ["long.md", "wiki"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CONFLICT, f"{LONG}:2: has a merge conflict"),
        ("<!-- reporeins memory, format 2 -->\n", f"{LONG}:1: has format version 2"),
        (b"caf\xe9", f"{LONG}: is not UTF-8"),
        pytest.param("x" * 2_000_001, f"{LONG}: has over 2,000,000 bytes", id="huge"),
    ],
)
def test_a_damaged_document_is_named_and_never_overwritten(repo, content, message):
    repo.write(LONG, content)
    before = (repo.root / LONG).read_bytes()

    for args in (("add", "long", "x"), ("compress", "long", "--text", "y"), ("status",)):
        outcome = repo.run("memory", *args)
        assert (outcome.code, message in outcome.err) == (1, True)

    assert message in repo.run("gate", "memory").out
    assert (repo.root / LONG).read_bytes() == before


def test_a_link_out_of_the_repository_is_neither_read_nor_written(repo, tmp_path):
    (outside := tmp_path / "private.md").write_text("private")
    (repo.root / "DESIGN.md").symlink_to(outside)

    assert "leaves the repository" in repo.run("memory", "show", "design").err
    assert repo.run("memory", "add", "design", "x").code == 1
    assert outside.read_text() == "private"


def test_a_design_document_from_before_has_no_budget(repo, memory):
    repo.write("design.md", "Architecture. " * 2000)
    memory("seed", "design")
    assert (memory("status")["due"], repo.exists("DESIGN.md")) == ([], False)


def test_a_full_document_takes_the_line_and_says_what_is_due(repo, memory):
    configure(repo, "budgets: {long: 60}")

    assert "compress long" in repo.run("memory", "add", "long", "word " * 60).ok().out
    assert "compress long" in memory("context")["text"]
    assert repo.run("gate", "memory").code == 1
    old = repo.read(LONG)
    assert "Shorten it" in repo.run("memory", "compress", "long", "--text", "word " * 60).err
    assert "is empty" in repo.run("memory", "compress", "long", "--from", "-").err

    (step,) = memory("compress", "long", "--from", "-", stdin="# Short\n")

    assert repo.read(step["archive"]) == old
    assert repo.read(LONG) == "<!-- reporeins memory, format 1 -->\n# Short\n"
    repo.run("gate", "memory").ok()


def test_compress_archives_first_and_drops_only_what_is_repeated_or_done(repo, memory):
    kept = "## A\n- one\n- [ ] open\n- [x] done\n  - a detail\n```\n- one\n```\n## B\n- one\n"
    old = kept.replace("- [ ] open\n", "- [ ] open\n- one\n- [X] done\n")
    repo.write(SHORT, old)
    memory("note", "Seen")

    short, journal = memory("compress")

    assert (repo.read(SHORT), repo.read(short["archive"])) == (kept, old)
    assert "Seen" in repo.read(journal["archive"])
    assert memory("status")["journal"]["tokens"] == 0


def test_a_focus_too_long_for_the_journal_is_archived(repo, memory):
    memory("focus", "word " * 600 + "end")
    memory("focus", "Short")
    (kept,) = (repo.root / ".reporeins/local/memory/archive/short").iterdir()
    assert "word end" in kept.read_text()


def test_a_new_focus_replaces_the_old_which_stays_in_the_journal(memory):
    memory("add", "short", "Ask about retries", "--section", "threads")
    memory("focus", "Login")
    memory("focus", "Logout")

    assert memory("focus") == {"focus": "Logout"}
    assert "Login" in memory("show", "short")["text"].partition("## Journal")[2]
    memory("focus", "")
    assert memory("status")["focus"] == ""
    assert "Ask about retries" in memory("show", "short")["text"]


def test_validation_reports_local_damage_which_the_gate_leaves_alone(repo):
    repo.write(SHORT, CONFLICT)

    (finding,) = (found for found in health.examine(repo.root).findings if found.code == "memory")

    assert (finding.file, finding.line, finding.severity) == (SHORT, 2, "warning")
    repo.run("gate", "memory").ok()
