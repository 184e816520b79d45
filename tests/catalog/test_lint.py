"""What the shipped text names must exist, in every profile."""

import json
import re
from pathlib import Path

import pytest

from reporeins import installed
from reporeins.api import cli
from reporeins.api.items import Agent, Document, Skill, SlashCommand
from reporeins.plugins import Plugins
from reporeins.source.catalogs import STARTER
from reporeins.testing.events import send
from reporeins_authors import lint
from reporeins_runtime.rulebook import word_set

CATALOGS = [STARTER, *Plugins.load().catalogs]
FILES = sorted(path for catalog in CATALOGS for path in catalog.path.rglob("*.md*"))
AREAS = [catalog.name for catalog in CATALOGS if catalog.layer == "area"]
STACKS = [catalog.name for catalog in CATALOGS if catalog.layer == "stack"]
OPTIONAL = [path.stem for path in FILES if "\noptional: true\n" in path.read_text()]
PLAIN_WORDS = word_set(
    """approve blocked commands done files globs human inherit long partial profiles ready refresh
    reviewing rework rule agent stacks verification"""
)
"""Code spans in the squad's text that are not an item's name."""
COMMAND_LINE = re.compile(r"`(?:python3 \.reporeins/run\.py|reporeins) [^`]+`")


@pytest.fixture
def resolve(make_repo):
    def load(**settings):
        config = json.dumps({"harnesses": ["claude"], **settings})
        return cli.load(make_repo({".reporeins/config.yaml": config}, git=False).root)

    return load


def missing(source):
    """Each reference in an item's text or frontmatter that leads to no installed item."""
    ids = {item.id for item in source}
    for item in source:
        wanted = {
            "skills": [],
            "commands": re.findall(r"`/(reins-[a-z-]+)", item.body),
            "docs": re.findall(r"\]\(([\w-]+)\.md\)", item.body),
            "agents": re.findall(r"\b(?:senior|mid|junior)-[a-z]+", item.body),
        }
        for kind, _, name in (found.partition("/") for found in lint.named(item.body)):
            wanted[kind].append(name)
        if item.layer == "squad":
            words = set(re.findall(r"`([a-z][a-z-]+)`", item.body))
            wanted["agents"] += words - PLAIN_WORDS - set(wanted["skills"])
        for listed in re.findall(r"^skills: \[(.*)\]", Path(item.file).read_text(), re.M):
            wanted["skills"] += listed.split(", ")
        for kind, names in wanted.items():
            yield from (f"{item.id}: {kind}/{n}" for n in names if f"{kind}/{n}" not in ids)


@pytest.mark.parametrize(
    "settings",
    [
        *({"profiles": [profile]} for profile in ("core", *AREAS, "full")),
        {"profiles": ["core"], "include": OPTIONAL, "stacks": STACKS},
    ],
    ids=lambda settings: "-".join([*settings["profiles"], *settings]),
)
def test_every_reference_resolves(resolve, settings):
    compilation = resolve(**settings)
    source = compilation.build.source
    assert list(missing(source)) == []
    assert list(compilation.notices) == []
    agents = source.of(Agent)
    roster = next(doc.body for doc in source.of(Document) if doc.name == "roster")
    assert re.findall(r"^\| `(.*?)`", roster, re.M) == [agent.name for agent in agents]
    assert any(agent.level == "senior" for agent in agents)


def test_a_dead_reference_is_found(resolve):
    source = resolve(drop=["judge", "docs/reports", "self-verify", "reins-task"]).build.source
    assert {entry.rpartition(" ")[2] for entry in missing(source)} == {
        "agents/judge",
        "docs/reports",
        "skills/self-verify",
        "commands/reins-task",
    }


@pytest.mark.parametrize("area", AREAS)
def test_an_area_needs_only_core_and_a_harness(resolve, monkeypatch, area):
    for name in set(installed.entry_points()) - {"claude", f"area-{area}"}:
        monkeypatch.delitem(installed.entry_points(), name)
    source = resolve(profiles=[area]).build.source
    own = [item for item in source if item.layer == area]
    assert {item.kind for item in own} == {"agents", "skills"}
    assert list(missing(source)) == []
    assert [item.id for item in own if COMMAND_LINE.search(item.body)] == []


def test_agents_and_skills_have_their_shape(resolve):
    source = resolve(profiles=["full"], stacks=STACKS, include=OPTIONAL).build.source
    agents = {agent.name: agent for agent in source.of(Agent)}
    for agent in agents.values():
        assert all((agent.tools, agent.tier, agent.steps)), agent.name
        assert agent.level != "junior" or not agent.can("shell")
    for name in ("orchestrator", "qa", "security", "reviewer", "judge"):
        assert agents[name].read_only
    for skill in source.of(Skill):
        assert re.search(r"^1\. .*^Mistakes.*^Check: ", skill.body, re.M | re.S), skill.name
    listed = [*agents.values(), *source.of(Skill)]
    assert [item.id for item in listed if len(item.description) > 60] == []
    assert len({item.description for item in listed}) == len(listed)
    assert all(command.name.startswith("reins-") for command in source.of(SlashCommand))


def test_github_steps_appear_only_when_config_names_it(resolve):
    def task(**settings):
        commands = resolve(**settings).build.source.of(SlashCommand)
        body = next(command.body for command in commands if command.name == "reins-task")
        return "gh issue" in body, "gh pr" in body, "backlog sync" in body

    assert task() == (False, False, False)
    assert task(stacks=["github"]) == (True, True, False)
    assert task(backlog={"github": "shop/api"}) == (True, True, True)


def test_the_example_report_is_accepted(make_repo):
    repo = make_repo()
    repo.init(harness="claude")
    report = re.search(r"```json(.*?)```", repo.read(".reporeins/compiled/docs/reports.md"), re.S)
    task = repo.run("backlog", "add", "Refuse empty titles", "--json").json["id"]
    repo.run("backlog", "report", task, "-", stdin=report[1]).ok()


def test_no_guard_stops_what_an_agent_is_told_to_run(make_repo):
    config = {"harnesses": ["claude"], "profiles": ["full"], "include": OPTIONAL}
    repo = make_repo({".reporeins/config.yaml": json.dumps(config)})
    repo.run("compile").ok()
    stopped = {
        found[0]
        for item in cli.load(repo.root).build.source
        for found in COMMAND_LINE.finditer(item.body)
        if send(
            repo, command=found[0].strip("`"), agent=item.name * isinstance(item, Agent)
        ).stopped
    }
    assert stopped == {  # the text gives these to the user
        "`python3 .reporeins/run.py backlog approve ID merged`",
        "`python3 .reporeins/run.py memory approve`",
        "`reporeins update --take ITEM`",
    }


@pytest.mark.parametrize("catalog", CATALOGS, ids=lambda catalog: catalog.name)
def test_catalog_check_finds_nothing(catalog):
    listed, findings = lint.lint(catalog.path)
    assert listed
    assert findings == []


def test_no_paragraph_or_step_is_repeated_between_catalogs():
    texts = {str(path): path.read_text() for path in FILES}
    assert list(lint.repeats(texts, fewest_words=8)) == []
