import pytest

from reporeins import installed

TOY = """
from reporeins.api import Delivery, Entry, File, Harness, Output, hookimpl
from reporeins.api.items import McpServer, Skill

@hookimpl
def reporeins_harness():
    return Harness("toy", "Toy", {"rules": "toy rules"}, ("AGENTS.md", "TOY.md"))

@hookimpl
def reporeins_compile(build):
    changes = [File(f".toy/rules/{r.name}.md", r.body, r.id) for r in build.source.scoped_rules]
    for skill in build.source.of(Skill):
        folder = f".toy/skills/{skill.name}"
        main = f"{folder}/SKILL.md"
        changes.append(File(main, skill.body, skill.id))
        changes += [
            File(f"{folder}/{r.path}", r.content, skill.id, r.executable, yields_to=(main,))
            for r in skill.resources
        ]
    for server in build.source.of(McpServer):
        value = {"command": server.command}
        changes.append(Entry(".toy/settings.json", ("mcp", server.name), value, item=server.id))
    return Output(changes, [Delivery(i, "native") for i in {change.item for change in changes}])

@hookimpl
def reporeins_install():
    return [Entry(".toy/settings.json", ("hooks",), {"run": "toy-hook"}, marker="toy-hook")]
"""


@pytest.fixture
def toy(monkeypatch, add_plugin):
    """Core with one small harness, and no other plugin."""
    for name in list(installed.entry_points()):
        monkeypatch.delitem(installed.entry_points(), name)
    add_plugin("toy", TOY)


@pytest.fixture
def project(toy, make_repo):
    """Builds a repository and runs `init` in it."""

    def make(files=None, **options):
        repo = make_repo(files, **options)
        repo.init()
        return repo

    return make


@pytest.fixture
def source(toy, make_repo):
    """Resolves files given by their paths in `.reporeins/`, and returns the items by id."""
    from reporeins.api import cli

    def resolve(files, config=""):
        files = {"config.yaml": f"harnesses: [toy]\n{config}", **files}
        repo = make_repo({f".reporeins/{p}": text for p, text in files.items()}, git=False)
        return {item.id: item for item in cli.load(repo.root).build.source}

    return resolve
