"""What a plugin needs in order to register and to answer.

Every installed plugin is imported on every run, so this module stays cheap. Import its
heavier siblings (`config`, `items`, `project`, `render`, `cli`...) inside the hook that
needs them, or under `TYPE_CHECKING`.
"""

import pluggy

from reporeins.api.changes import Block, Change, Edit, Entry, File, Site
from reporeins.api.declarations import (
    Catalog,
    Command,
    Harness,
    Hook,
    Runtime,
    Section,
)
from reporeins.api.results import Delivery, Fidelity, Finding, Output, Score, Signal
from reporeins_runtime.errors import Refusal

hookimpl = pluggy.HookimplMarker("reporeins")

__all__ = [
    "Block",
    "Catalog",
    "Change",
    "Command",
    "Delivery",
    "Edit",
    "Entry",
    "Fidelity",
    "File",
    "Finding",
    "Harness",
    "Hook",
    "Output",
    "Refusal",
    "Runtime",
    "Score",
    "Section",
    "Signal",
    "Site",
    "hookimpl",
]
