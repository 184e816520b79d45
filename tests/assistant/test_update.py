import pytest

from reporeins.api import Refusal
from reporeins_assistant import conflicts
from tests.assistant.kit import agent, says

RULE, OURS = "rules/review.md", ".reporeins/rules/review.md"
MERGED = "Ask two reviewers within a day."
MARKED = """\
---
<<<<<<< yours
tools: [read, search]
||||||| base
tools: [read]
=======
tools: [read, web]
>>>>>>> theirs
---
Review.
"""


@pytest.fixture
def repo(make_repo):
    """A project that changed the same line of a rule as its catalog did."""
    catalog = make_repo({RULE: "# Review\n\nAsk a reviewer.\n"})
    catalog.commit()
    repo = make_repo()
    repo.init(harness="claude", stack="none")
    listed = f"catalogs: {{team: {{source: '{catalog.root.as_uri()}'}}}}\n"
    repo.write(".reporeins/config.yaml", repo.read(".reporeins/config.yaml") + listed)
    repo.run("update", "--yes").ok()
    repo.write(OURS, "# Review\r\n\r\nAsk two reviewers.\r\n")
    repo.run("compile").ok()
    catalog.write(RULE, "# Review\n\nAsk a reviewer within a day.\n")
    catalog.commit()
    return repo


def test_a_conflict_stays_open_until_a_merge_is_accepted(repo, monkeypatch):
    before = repo.read(OURS)
    unsure = agent(repo, says({"resolutions": None, "why": "They contradict."}))
    result = repo.run("update", "--yes", *unsure)
    assert (result.code, "They contradict." in result.out) == (1, True)

    answer = says({"resolutions": [MERGED], "why": "Both hold."})
    merge = agent(repo, {"when": {"seen": "a reviewer within a day", "then": [answer]}})
    monkeypatch.setattr("reporeins.api.cli.confirm", lambda *_, **__: None)
    declined = repo.run("update", *merge, stdin="n\n")
    assert (declined.code, f"+{MERGED}" in declined.out) == (1, True)
    assert repo.read(OURS) == before

    assert not repo.run("update", "--yes", "--json", *merge).ok().json["conflicts"]
    assert repo.read(OURS) == f"# Review\r\n\r\n{MERGED}\r\n"
    assert MERGED in repo.read("AGENTS.md")


def test_lists_in_frontmatter_may_be_joined():
    merged, _ = conflicts.settled(MARKED, {"resolutions": ["tools: [read, search, web]"]})
    assert merged == "---\ntools: [read, search, web]\n---\nReview.\n"


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["tools: [read, shell]"], "`tools` as neither side has it"),
        ([""], "`tools` as neither side has it"),
        (["tools: [read, web]\nhooks: x"], "`hooks` as neither side has it"),
        (["<<<<<<< yours"], "a conflict marker"),
        (["one", "two"], "one text for each"),
    ],
)
def test_a_merge_that_neither_side_asked_for_is_refused(texts, cause):
    with pytest.raises(Refusal, match=cause):
        conflicts.settled(MARKED, {"resolutions": texts})


def test_a_script_is_never_given_to_the_model():
    with pytest.raises(Refusal, match="not Markdown"):
        conflicts.readable("skills/a/run.py", MARKED.encode())
