"""What `doctor` checks for Junie, by its documentation. Junie itself is not run."""

from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.checks import Check, canary, content, files
from reporeins.api.compilation import Compilation

from .content import ID, LEGACY
from .wiring import site, wire

PROBE = canary.Probe(ID, wire, lambda entry: (entry["hooks"][0]["command"], None))
CONFIG = ".junie/config.json"


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, PROBE, site(compilation.build.root))


def instructions(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    rules = files.users(compilation, ".junie/rules", ".md")
    for found in content.hiding(compilation, ID, ".junie/AGENTS.md"):
        yield found._replace(message=found.message + ", and all of .junie/rules" * bool(rules))
    for path in filter(tree.exists, LEGACY):
        message = "junie no longer reads this, because AGENTS.md exists"
        remedy = "Move its text into AGENTS.md or .reporeins/rules/."
        yield Finding("junie.legacy", "warning", message, path, 0, remedy)
    yield from content.repeated_text(compilation, ID, ".junie/playbook.md", *rules)


def loaded(compilation: Compilation) -> Iterator[Finding]:
    yield from content.skill_copies(compilation, ID, lists_all=False)
    yield from content.undescribed(compilation, ID, ".junie/agents", "description")
    settings = files.document(compilation.build.tree, CONFIG)
    if files.value(settings, "hooks"):
        message, remedy = "junie ignores a project's hooks", "Move them to ~/.junie/config.json."
        yield Finding("junie.hooks", "warning", message, CONFIG, settings.line(("hooks",)), remedy)


CHECKS: tuple[Check, ...] = (wired, instructions, loaded)
