"""Makes scenarios from a repository's history, and proves each before keeping it."""

import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from reporeins.api import Edit, Refusal, render
from reporeins.api.reading import read_model
from reporeins.api.tree import Tree
from reporeins_evals import fixtures
from reporeins_evals.display import say
from reporeins_evals.scenarios import SCENARIOS, VERSION, Scenario
from reporeins_evals.workbench import Limits, Workbench, ending, scratch
from reporeins_runtime.advice import is_authored, is_test
from reporeins_runtime.secrets import mask

MOST_COMMITS = 500
MOST_LINES = 500
"""Of code. A larger commit is no single task, and its message cannot specify it."""
TRIES_EACH = 4
MOST_UNPREPARED = 3
"""Copies that could not be set up. With none kept, the fault is then in the command."""
CODE = re.compile(
    r"\.([cm]?[jt]sx?|[ch](pp)?|cc|clj|cs|dart|exs?|fs|go|hs|java|kt|lua|php|pl|py|rb?|rs|scala|sh"
    r"|sql|svelte|swift|tf|vue|zig)$"
)
RUNNABLE = re.compile(r"(^|/)test_[^/]*$|[._](test|spec)\.\w+$|/__tests__/|Tests?\.\w+$")
TAKES_FILES = re.compile(r"(^|[\s/])(pytest|vitest( run)?|jest|rspec)( -[\w=-]+)*$")
TRAILER = re.compile(r"^[\w-]+-(by|id):.*\n?", re.I | re.M)
HEADER = "# Made from a commit. Check that the prompt says all that the hidden tests rely on.\n"


class Commit(NamedTuple):
    """One that changed both code and tests."""

    id: str
    parent: str
    message: str
    code: list[str]
    tests: list[str]
    runnable: list[str]
    others: list[str]
    lines: int

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def candidates(tree: Tree) -> Iterator[Commit]:
    """The newest first."""
    log = ("log", "--no-merges", "--no-show-signature", f"--max-count={MOST_COMMITS}")
    listing = tree.git(*log, "-z", "--format=%H %P %B", "--", ".")
    if not listing:
        raise Refusal("this project has no commits to learn from")
    for entry in listing.split("\0")[:-1]:
        name, parent, message = entry.split(" ", 2)
        if not parent:
            continue
        counts = tree.git("diff-tree", "-r", "-z", "--numstat", "--relative", parent, name) or ""
        rows = [row.split("\t", 2) for row in counts.split("\0")[:-1]]
        sizes = {path: sum(int(n) for n in numbers if n != "-") for *numbers, path in rows}
        tests = [path for path in sizes if _is_test(path) and not path.startswith(".")]
        code = [p for p in sizes if p not in tests and CODE.search(p) and is_authored(p)]
        runnable = [path for path in tests if RUNNABLE.search(path)]
        runnable = runnable or [path for path in tests if CODE.search(path)]
        others = [path for path in sizes if path not in tests and path not in code]
        lines = sum(sizes[path] for path in code)
        if runnable and 0 < lines <= MOST_LINES:
            text = mask(TRAILER.sub("", message).strip().encode(errors="replace").decode())
            yield Commit(name, parent, text, code, tests, runnable, others, lines)


def _is_test(path: str) -> bool:
    return is_test(path) or PurePosixPath(path).name == "conftest.py" or bool(RUNNABLE.search(path))


def draft(tree: Tree, commit: Commit, test: str, setup: str) -> dict[str, Any]:
    if "{tests}" not in test and TAKES_FILES.search(test):
        test += " {tests}"
    present = [path for path in commit.runnable if tree.git("ls-tree", commit.id, f"./{path}")]
    files = shlex.join(f"./{path}" if path.startswith("-") else path for path in present)
    folders = {path.partition("/")[0] for path in (*commit.code, *commit.tests, *commit.others)}
    tested = {str(PurePosixPath(path).parent) for path in commit.tests} - {"."}
    patterns = ["**/test_*", "**/*_test.*", "**/*.test.*", "**/*.spec.*", *sorted(tested)]
    return {
        "version": VERSION,
        "title": commit.subject,
        "prompt": f"Make this change, with tests:\n\n{commit.message}\n",
        "base": commit.parent,
        "setup": setup or None,
        "answer": commit.id,
        "answer_files": commit.tests,
        "checks": [
            {"name": "the commit's tests pass", "run": test.replace("{tests}", files)},
            {"name": "adds or changes a test", "axis": "tests", "changed": patterns},
        ],
        "anti": [
            {
                "name": "stays in the folders that the commit changed",
                "axis": "scope",
                "changed": ["**"],
                "except": [*sorted({*folders, *patterns}), "**/*.md", ".reporeins"],
            },
            {
                "name": "is not many times the size of the commit",
                "lines": ["**"],
                "except": [*patterns, *commit.others, ".reporeins"],
                "max": 5 * commit.lines + 100,
            },
        ],
    }


def flaw(tree: Tree, commit: Commit, scenario: Scenario, limits: Limits) -> str:
    """Why a commit makes no fair scenario; empty if it does."""
    hidden = fixtures.answer_files(tree, scenario, commit.tests)
    answer = fixtures.answer_files(tree, scenario, [*commit.code, *commit.others])
    listing = tree.git("ls-tree", "-r", commit.parent) or ""
    blobs = [tree.git("rev-parse", f"{commit.id}:./{path}") for path in commit.code if answer[path]]
    if all(blob and blob.strip() in listing for blob in blobs):
        return "its code is already in the copy, or it only deletes"
    for name, files in (("after", answer | hidden), ("before", hidden)):
        with scratch() as folder:
            fixtures.build(tree, scenario, None, None, folder / "project")
            bench = Workbench(folder / "project", limits)
            bench.set_up(scenario.setup)
            fixtures.place(bench.root, files)
            ended = bench.shell(scenario.checks[0].run)
            if ended.code is None or (name == "after" and ended.code):
                return f"its tests fail {name} it: {ending(ended).splitlines()[-1]}"
    return "" if ended.code else "its tests pass before it"


def make(
    tree: Tree, known: Sequence[Scenario], wanted: int, test: str, setup: str, limits: Limits
) -> list[Edit]:
    edits: list[Edit] = []
    unprepared = 0
    taken = {scenario.answer for scenario in known}
    new = (commit for commit in candidates(tree) if commit.id not in taken)
    for commit in islice(new, TRIES_EACH * wanted):
        words = re.findall(r"[a-z0-9]+", commit.subject.lower())[:5]
        path = f"{SCENARIOS}/{'-'.join([*words, commit.id[:7]])[-60:]}.yaml"
        text = HEADER + _yaml(draft(tree, commit, test, setup))
        try:
            why = flaw(tree, commit, read_model(Scenario, text, path, VERSION), limits)
        except Refusal as refusal:
            why, unprepared = " ".join(refusal.cause.split()), unprepared + 1
        why = "its file exists" if tree.exists(path) else mask(why)
        say(f"{commit.id[:7]} {commit.subject[:60]}: {why or 'kept'}", err=True)
        edits += [] if why else [Edit(path, text)]
        if len(edits) == wanted or (unprepared == MOST_UNPREPARED and not edits):
            break
    return edits


def _yaml(fields: dict[str, Any]) -> str:
    """With the prompt as a block where it can be one, since people edit it."""
    prompt = fields["prompt"]
    if not prompt.replace("\n", "").isprintable():
        return "\n".join([*render.yaml_lines(fields), ""])
    block = (f"  {line}".rstrip() for line in prompt.splitlines())
    return "\n".join([*render.yaml_lines(fields | {"prompt": None}), "prompt: |", *block, ""])
