"""`status`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reporeins_runtime.commands import action
from reporeins_runtime.workspace import MANIFEST

from . import sections, text

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from reporeins_runtime.workspace import Workspace


def define(parser: ArgumentParser) -> None:
    action(parser, _show, reports=True)


def _show(args: Namespace, workspace: Workspace) -> None:
    workspace.compiled(MANIFEST)  # without it no section has anything to say
    data = sections.collect(sections.sources(workspace))
    print(text.as_json(data) if args.json else text.render(data, text.VIEWS))
