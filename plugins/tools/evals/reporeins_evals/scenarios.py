"""Scenarios: a task, the repository that it starts from, and the checks that score it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, Literal

from attrs import Factory, field, frozen

from reporeins.api import Refusal
from reporeins.api.reading import read_fields
from reporeins.api.tree import Tree
from reporeins_evals.settings import DATA, FOLDER
from reporeins_runtime.errors import did_you_mean
from reporeins_runtime.globs import starred

VERSION = 1
SCENARIOS = f"{FOLDER}/scenarios"
PROBES = ("run", "changed", "lines", "file", "says", "tool")
DERIVED = {"derived": True}
Kind = Literal["run", "spec", "review"]
Axis = Literal["correctness", "tests", "scope", "regression_risk", "gate_compliance", "proportion"]


@frozen
class Check:
    """Counts one thing about a finished session, and holds the count between two bounds."""

    name: str = ""
    axis: Axis | None = None
    run: str = ""
    changed: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    file: tuple[str, ...] = ()
    says: str = ""
    tool: Literal["any", "read", "search", "edit", "shell", "web", "delegate", "skill"] | None = (
        None
    )
    besides: tuple[str, ...] = field(default=(), metadata={"aliases": ("except",)})
    matches: str = ""
    min: int | None = None
    max: int | None = None

    def __attrs_post_init__(self) -> None:
        if not self.name:
            raise Refusal("a check needs a name")
        if sum(bool(getattr(self, probe)) for probe in PROBES) != 1:
            raise Refusal(f"'{self.name}' needs exactly one of {', '.join(PROBES)}")
        if self.matches and (self.says or self.lines):
            raise Refusal(f"'{self.name}' has `matches`, which `says` and `lines` do not take")
        if self.besides and not (self.changed or self.lines or self.file):
            raise Refusal(f"'{self.name}' has `except`, which only goes with globs")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise Refusal(f"'{self.name}' can never pass: its `min` is above its `max`")
        for pattern in (self.says, self.matches):
            try:
                re.compile(pattern)
            except re.error as error:
                raise Refusal(f"'{self.name}' has a bad regular expression: {error}") from None


@frozen(kw_only=True)
class Scenario:
    """One file of `.reporeins/evals/scenarios`, or a shipped one."""

    id: str = field(default="", metadata=DERIVED)
    source: str = field(default="", metadata=DERIVED)
    version: int = VERSION
    title: str = ""
    extends: str = ""
    kind: Kind = "run"
    prompt: str = ""
    needs: tuple[str, ...] = ()
    """Plugins and items that the checks rely on. The baseline, which has none, sits it out."""
    fixture: str = "."
    """A folder of the project, or `none`."""
    base: str = ""
    """The commit to take the fixture from, if not the work tree."""
    files: dict[str, str] = Factory(dict)
    commands: dict[str, str] | None = None
    """In place of config's, for a fixture that is not this project."""
    setup: str = ""
    hidden: dict[str, str] = Factory(dict)
    """Written once the client has ended."""
    answer: str = ""
    answer_files: tuple[str, ...] = ()
    """More hidden files, as the commit `answer` has them."""
    checks: tuple[Check, ...] = ()
    anti: tuple[Check, ...] = ()
    good: Any = None
    bad: Any = None

    @property
    def shipped(self) -> bool:
        return not self.source.startswith(SCENARIOS)


def load(tree: Tree) -> dict[str, Scenario]:
    """By id. A project's file replaces a shipped one of its name; `_NAME` is only to extend."""
    shipped = dict(_drafts(Tree(DATA), "scenarios"))
    drafts = shipped | dict(_drafts(tree, SCENARIOS))
    return {
        name: _checked(Scenario(**_composed(name, drafts, ())))
        for name in sorted(drafts)
        if not name.startswith("_")
    }


def select(known: dict[str, Scenario], patterns: Sequence[str]) -> list[Scenario]:
    """Those that ids or patterns with `*` name."""
    chosen: dict[str, Scenario] = {}
    for pattern in (part.strip().lower() for text in patterns for part in text.split(",")):
        found = {name: known[name] for name in known if starred(pattern, name)}
        if not found:
            raise Refusal(f"no scenario is '{pattern}'", remedy=did_you_mean(pattern, [*known]))
        chosen |= found
    return [chosen[name] for name in sorted(chosen)]


def yaml_files(tree: Tree, folder: str) -> list[str]:
    return [path for path in tree.walk(folder) if path.lower().endswith((".yaml", ".yml"))]


def _drafts(tree: Tree, folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
    seen: dict[str, str] = {}
    for path in yaml_files(tree, folder):
        name = PurePosixPath(path).stem.lower()
        if seen.setdefault(name, path) != path:
            raise Refusal(f"has the same name as {seen[name]}", path, remedy="Rename one.")
        fields = read_fields(Scenario, tree.text(path) or "", path, VERSION)
        yield name, fields | {"id": name, "source": path}


def _composed(
    name: str, drafts: dict[str, dict[str, Any]], chain: tuple[str, ...]
) -> dict[str, Any]:
    own = drafts[name]
    parent = own.get("extends", "").lower()
    if not parent:
        return own
    if parent not in drafts:
        remedy = did_you_mean(parent, [*drafts])
        raise Refusal(f"extends: no scenario is '{parent}'", own["source"], remedy=remedy)
    if parent in (*chain, name) or len(chain) >= 16:
        raise Refusal("extends: the chain loops, or is longer than 16", own["source"])
    inherited = _composed(parent, drafts, (*chain, name))
    merged = {key: inherited.get(key, {}) | own.get(key, {}) for key in ("files", "hidden")}
    added = {key: inherited.get(key, ()) + own.get(key, ()) for key in ("checks", "anti")}
    return inherited | own | merged | added


def _checked(scenario: Scenario) -> Scenario:
    for cause in _faults(scenario):
        raise Refusal(cause, scenario.source)
    return scenario


def _faults(scenario: Scenario) -> Iterable[str]:
    if not scenario.prompt.strip():
        yield "has no prompt"
    if not scenario.checks:
        yield "has no checks, so doing nothing would pass"
    if scenario.answer_files and not scenario.answer:
        yield "has answer_files but no answer"
    for key in ("base", "answer"):
        if getattr(scenario, key).startswith("-"):
            yield f"{key}: expected a commit"
    for path in (scenario.fixture, *scenario.files, *scenario.hidden, *scenario.answer_files):
        parts = set(path.lower().split("/"))
        if parts & {"..", ".git"} or re.match(r"/|\w:|$|.*[\\\0]", path):
            yield f"'{path}' must be a path inside the repository, written with /"
    for path in (*scenario.files, *scenario.hidden):
        if not PurePosixPath(path).name or path.endswith("/"):
            yield f"'{path}' must name a file"
