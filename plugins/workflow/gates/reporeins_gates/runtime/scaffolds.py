"""`new prd`, `new specs`, `new tests`, `new adr` and `new feature`. None replaces a file."""

from __future__ import annotations

import os
import time
from contextlib import nullcontext
from functools import partial

from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal
from reporeins_runtime.markdown import slug
from reporeins_runtime.secrets import mask
from reporeins_runtime.store import Lock, write_text

from . import templates
from .project import ADR_NAME, FEATURES, SPECS, Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable

    from reporeins_runtime.workspace import Workspace

CHAIN = {
    "intent": templates.INTENT,
    "scope": templates.SCOPE,
    "plan": templates.PLAN,
    "tests": templates.TESTS,
}
RISKS = {"low": (), "medium": ("intent",), "high": tuple(CHAIN)}


def _define(parser: ArgumentParser, draft: Callable[[Namespace, Project], dict[str, str]]) -> None:
    def run(args: Namespace, workspace: Workspace) -> None:
        project = Project(workspace)
        args.title = _line(" ".join(args.title))
        with nullcontext() if args.dry_run else Lock(workspace.local("state", "specs.lock")):
            files = draft(args, project)
            for path in files:
                if workspace.relative(os.path.realpath(workspace.path(path))) is None:
                    raise Refusal("is behind a link that leaves the repository", path)
            for path, text in files.items() if not args.dry_run else ():
                write_text(workspace.path(path), text)
        if args.json:
            print_json({"files": list(files)})
        elif not files:
            print("A change of low risk needs no documents. Next: make it, with a test.")
        else:
            print(
                "\n".join(f"{'Would write' if args.dry_run else 'Wrote'} {path}" for path in files)
            )
            if not args.dry_run:
                print("Next: fill in each TODO, then run `python3 .reporeins/run.py gate`.")

    action(parser, run, writes=True, reports=True)


def _line(text: str) -> str:
    return " ".join(mask(text).encode("utf-8", "replace").decode().split())


def _named(title: str) -> str:
    if not slug(title):
        raise Refusal(f"'{title}' has no word to name a file after")
    return slug(title)


def _define_document(name: str, template: str, parser: ArgumentParser) -> None:
    def draft(args: Namespace, project: Project) -> dict[str, str]:
        if found := project.find(SPECS, name):
            raise Refusal("exists already", found, remedy="Edit it.")
        title = args.title or os.path.basename(project.workspace.root)
        return {f"{SPECS}/{name}": template.format(title=title)}

    parser.add_argument("title", nargs="*", help="by default the name of the project's folder")
    _define(parser, draft)


define_prd = partial(_define_document, "PRD.md", templates.PRD)
define_specs = partial(_define_document, "SPECS.md", templates.SPECS)
define_tests = partial(_define_document, "TESTS.md", templates.TESTS)


def define_adr(parser: ArgumentParser) -> None:
    parser.add_argument("title", nargs="+", help="the decision, such as 'Store money as cents'")
    _define(parser, _adr)


def _adr(args: Namespace, project: Project) -> dict[str, str]:
    """With the next number, in the style of the names that the folder has."""
    folder, name = project.adr_folder, _named(args.title)
    others = list(filter(None, map(ADR_NAME.fullmatch, project.names(folder))))
    for other in others:
        if slug(other[3]) == name:
            raise Refusal(
                "exists already", f"{folder}/{other[0]}", remedy="Edit it, or choose another title."
            )
    last = max(others, key=lambda other: int(other[2]), default=None)
    prefix, digits = (last[1], last[2]) if last else ("", "0000")
    number = str(int(digits) + 1).zfill(len(digits))
    text = templates.ADR.format(number=number, title=args.title, date=time.strftime("%Y-%m-%d"))
    return {f"{folder}/{prefix}{number}-{name}.md": text}


def define_feature(parser: ArgumentParser) -> None:
    parser.add_argument("title", nargs="+", help="its name")
    sizes = "low: no documents; medium (the default): an intent; high: also scope, plan and tests"
    parser.add_argument("--risk", choices=list(RISKS), type=str.lower, default="medium", help=sizes)
    for name, question in templates.QUESTIONS.items():
        parser.add_argument(f"--{name}", action="append", default=[], metavar="TEXT", help=question)
    _define(parser, _feature)


def _feature(args: Namespace, project: Project) -> dict[str, str]:
    """The documents that it lacks, so that a feature can be taken to a higher risk later."""
    name = _named(args.title)
    folder = project.find(FEATURES, name) or f"{FEATURES}/{name}"
    answers = {
        key: list(filter(None, map(_line, getattr(args, key)))) for key in templates.QUESTIONS
    }
    wanted = [part for part in RISKS[args.risk] if not project.find(folder, f"{part}.md")]
    if RISKS[args.risk] and "intent" not in wanted and (not wanted or any(answers.values())):
        raise Refusal("exists already", project.find(folder, "intent.md"), remedy="Edit it.")
    fields = {
        key: "\n".join(f"- {line}" for line in lines or [f"TODO {templates.QUESTIONS[key]}."])
        for key, lines in answers.items()
    }
    return {
        f"{folder}/{part}.md": CHAIN[part].format(title=args.title, risk=args.risk, **fields)
        for part in wanted
    }
