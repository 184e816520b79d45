"""Registers away mode."""

from pathlib import Path

from reporeins.api import Catalog, Command, Hook, Runtime, hookimpl

RUNTIME = "reporeins_away.runtime"


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("away", Path(__file__).with_name("catalog"))]


@hookimpl
def reporeins_commands() -> list[Command]:
    summary = "Have agents queue their questions while you are gone."
    return [Command("away", summary, f"{RUNTIME}.cli:define", vendored=True)]


@hookimpl
def reporeins_runtime() -> Runtime:
    return Runtime(
        "reporeins_away",
        hooks=(
            Hook("session_start", f"{RUNTIME}.hooks:remind"),
            Hook("prompt", f"{RUNTIME}.hooks:remind"),
            Hook("before_tool", f"{RUNTIME}.hooks:tighten"),
            Hook("stop", f"{RUNTIME}.hooks:go_on"),
        ),
        rules={
            "away.approval": "A call that needs approval while nobody is there to give it",
            "away.renew": "An agent ending or extending away mode by itself",
        },
    )
