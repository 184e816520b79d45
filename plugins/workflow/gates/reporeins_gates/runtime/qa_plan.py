"""The `qa-plan` gate: what a change touches has an assertion, or a reason for having none."""

from __future__ import annotations

import os
import re

from reporeins_runtime.advice import is_authored, is_test, suffix_of
from reporeins_runtime.errors import Refusal
from reporeins_runtime.globs import matches
from reporeins_runtime.rulebook import word_set

from .project import SPECS
from .reading import filled, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .project import Project

CODE_SUFFIXES = word_set(
    "astro bicep c cc cjs clj cpp cs cts cxx dart erl ex exs fs go h hpp hs java js jsx kt lua m"
    " mjs mts php pl ps1 py r razor rb rs scala sh sql svelte swift tf ts tsx vb vue zig"
)
BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
WAIVER = re.compile(r"\bwaive[dr]\b\W*(.*)", re.IGNORECASE)
TEST = re.compile(r"`([^`]+)`|\]\(([^()]+)\)|([^\s|,;`()]+)")
REASON_WORDS = 3


class Entry:
    """A row or list item of a plan: what it covers, and by which assertion or waiver."""

    def __init__(self, path: str, line: int, columns: dict[str, str], whole: str) -> None:
        self.path = path
        self.line = line
        subject, *rest = re.split(
            r" \| " if columns else r":\s|\s(?:[-–—]|->)\s", whole + " ", maxsplit=1
        )
        names = (name.strip("` ").replace("\\", "/") for name in subject.split(","))
        self.subjects = [name.removeprefix("./").rstrip("/") for name in names if name]
        self.text = "".join(rest)
        if filled(columns.get("waiver", "")):
            self.text = f"waived: {columns['waiver']}"


def check(project: Project) -> Iterator[Refusal]:
    standing = project.find(SPECS, "TESTS.md")
    plans = {folder: project.find(folder, "tests.md") for folder in project.features()}
    if not standing and not any(plans.values()):
        return
    changed = _changed(project)
    touched = {"/".join(path.split("/")[:4]) for path in changed}
    paths = list(filter(None, [*(plan for f, plan in plans.items() if f in touched), standing]))
    if not paths:
        return
    entries = [Entry(path, *row) for path in paths for row in rows(project.read(path))]
    exact: dict[str, list[Entry]] = {}
    for entry in entries:
        for subject in entry.subjects:
            exact.setdefault(_plain(subject), []).append(entry)
    wide = [
        (s, e) for e in entries for s in e.subjects if not os.path.isfile(project.workspace.path(s))
    ]
    faults: dict[Entry, Refusal | None] = {}
    for name, covering in _needs(project, changed, exact, wide):
        for entry in covering:
            if entry not in faults:
                faults[entry] = _fault(project, entry)
        if not covering:
            remedy = "Add a row for it that names its test, or says 'waived:' and why."
            yield Refusal(f"has no assertion or waiver for {name}", paths[0], 1, remedy)
    yield from filter(None, faults.values())


def _needs(
    project: Project,
    changed: list[str],
    exact: dict[str, list[Entry]],
    wide: list[tuple[str, Entry]],
) -> Iterator[tuple[str, list[Entry]]]:
    """What has to be addressed, each with the entries that address it."""
    for path in filter(_is_code, changed):
        if project.exists(path):
            yield path, exact.get(_plain(path)) or [e for glob, e in wide if matches(glob, path)]
    workspace = project.workspace
    for flow in (flow for offer in workspace.offered("flows") for flow in offer(workspace)):
        globs = [glob.removeprefix("./").rstrip("/") for glob in flow["paths"]]
        if any(matches(glob, path) for glob in globs for path in changed):
            for kind in ("surface", "variant"):
                for name in flow[f"{kind}s"]:
                    full = f"{flow['name']}/{name}"
                    yield f"the {kind} {full}", exact.get(_plain(full), [])


def _plain(subject: str) -> str:
    return "/".join(part.strip() for part in subject.casefold().split("/"))


def _is_code(path: str) -> bool:
    return suffix_of(path) in CODE_SUFFIXES and is_authored(path) and not is_test(path)


def _fault(project: Project, entry: Entry) -> Refusal | None:
    def refuse(cause: str, remedy: str) -> Refusal:
        return Refusal(cause, entry.path, entry.line, remedy)

    named = [
        [part.strip() for part in "".join(groups).split("::")]
        for groups in TEST.findall(entry.text)
    ]
    tests = []
    for file, *names in named:
        for start in ("", os.path.dirname(entry.path)):
            path = project.workspace.relative(project.workspace.path(start, file.rstrip(".")))
            if path and os.path.isfile(project.workspace.path(path)):
                if names or is_test(path) or "test" in path.lower():
                    tests.append((path, names))
                break
    for path, names in tests:
        for name in (name.partition("[")[0].rstrip(".") for name in names):
            if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", project.read(path)):
                return refuse(f"names the test {name}, which {path} lacks", "Write that test.")
    if tests:
        return None
    if waiver := WAIVER.search(entry.text):
        if filled(waiver[1]) and len(re.findall(r"\w+", waiver[1])) >= REASON_WORDS:
            return None
        return refuse("has a waiver without a reason", "Say in a sentence why no test is needed.")
    remedy = "Name it as `FILE::TEST`, or write 'waived:' and why."
    return refuse(f"names no test file that exists for {', '.join(entry.subjects)}", remedy)


def _changed(project: Project) -> list[str]:
    """Since the branch left its base, with what is not committed yet."""
    listed = project.git("ls-files", "-zo", "--exclude-standard", check=True)
    if project.base or project.git("rev-parse", "-q", "--verify", "HEAD"):
        options = ("--name-only", "--relative", "--no-renames", "-z")
        listed += project.git("diff", *options, _base(project), "--", check=True)
    else:
        listed += project.git("ls-files", "-z")
    return sorted(set(filter(None, listed.split("\0"))))


def _base(project: Project) -> str:
    target = os.environ.get("GITHUB_BASE_REF") or os.environ.get(
        "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    )
    names = [project.base] if project.base else [f"origin/{target}", target] if target else BRANCHES
    for name in names:
        if found := project.git("merge-base", "--end-of-options", name, "HEAD"):
            return found
    branches = project.git("for-each-ref", "--count=2", "refs/heads", "refs/remotes")
    if (
        names is BRANCHES
        and branches.count("\n") == 0
        and project.git("symbolic-ref", "-q", "HEAD")
    ):
        return "HEAD"  # the only branch
    remedy = "Give --base REF. In CI, check out the whole history (fetch-depth: 0)."
    raise Refusal(f"cannot tell what changed since {names[0]}", remedy=remedy)
