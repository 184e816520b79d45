"""The `gate` command."""

from __future__ import annotations

import json
from functools import partial

from reporeins_runtime.annotations import annotation
from reporeins_runtime.commands import action, print_json
from reporeins_runtime.errors import Refusal, did_you_mean, located
from reporeins_runtime.human import visible

from . import dispatch, docs, product, qa_plan, scripts
from .project import CONFIG, Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Iterator
    from typing import Any

    from reporeins_runtime.workspace import Workspace

    Finding = dict[str, Any]

OWN = {
    "product": product.check,
    "docs": docs.check,
    "qa-plan": qa_plan.check,
    "dispatch": dispatch.check,
    "scripts": scripts.check,
}


def define(parser: ArgumentParser) -> None:
    action(parser, run, reports=True)
    parser.add_argument("names", nargs="*", metavar="NAME", help="without one, every gate")
    parser.add_argument("--base", default="", metavar="REF", help="what qa-plan compares with")
    parser.add_argument("--github", action="store_true", help="print findings as annotations")
    parser.add_argument("--list", action="store_true", help="name the gates and run none")
    parser.set_defaults(usage=parser.error)


def run(args: Namespace, workspace: Workspace) -> int:
    project = Project(workspace, args.base)
    gates: dict[str, Callable[[], list[Finding]]] = {
        name: partial(check, workspace)
        for offer in workspace.offered("gates")
        for name, check in offer(workspace).items()
    }
    gates |= {name: partial(_own, project, check) for name, check in OWN.items()}
    names = list(dict.fromkeys(name.lower().replace("_", "-") for name in args.names))
    skipped = project.settings["skip"]
    if args.json and args.github:
        args.usage("--json and --github exclude each other")
    for name in (*names, *skipped):
        if name not in gates:
            cause, remedy = f"there is no gate '{name}'", did_you_mean(name, list(gates))
            if name in names:
                args.usage(f"{cause}. {remedy}")
            raise Refusal(f"gates.skip: {cause}", CONFIG, project.line_of(CONFIG, name), remedy)
    if args.list:
        print(json.dumps(sorted(gates)) if args.json else "\n".join(sorted(gates)))
        return 0
    results = [_result(name, gates[name]) for name in names or sorted(set(gates) - set(skipped))]
    passed = all(result["passed"] for result in results)
    if args.json:
        print_json({"version": 1, "passed": passed, "gates": results})
    else:
        for result in results:
            print("\n".join(_lines(result, workspace.root, args.github)))
    return 0 if passed else 1


def _own(project: Project, check: Callable[[Project], Iterator[Refusal]]) -> list[Finding]:
    project.unreadable.clear()
    found = [problem for problem in check(project) if problem.file not in project.unreadable]
    return [problem.as_data() for problem in (*project.unreadable.values(), *found)]


def _result(name: str, check: Callable[[], list[Finding]]) -> dict[str, Any]:
    """A gate that cannot run fails, and the others still run."""
    try:
        findings = check()
    except Refusal as problem:
        findings = [problem.as_data()]
    return {"name": name, "passed": not findings, "findings": findings}


def _lines(result: dict[str, Any], root: str, github: bool) -> Iterator[str]:
    yield f"{'pass' if result['passed'] else 'FAIL'}  {result['name']}"
    for found in result["findings"]:
        message, file, remedy = (found.get(key, "") for key in ("message", "file", "remedy"))
        line = found.get("line", 0)
        if github:
            yield annotation(root, f"gate {result['name']}", message, file, line, remedy)
        else:
            yield "  " + visible(located(message, file, line, remedy)).replace("\n", "\n  ")
