"""Chooses the checks for an edited file."""

from __future__ import annotations

from reporeins_runtime.advice import advise, is_test, suffix_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.advice import Check
    from reporeins_runtime.event import Event, Verdict

MARKUP = ("html", "htm", "jsx", "tsx", "vue", "svelte", "astro", "erb", "twig", "cshtml", "razor")
STYLES = ("css", "scss", "sass", "less")


def check(event: Event) -> Iterator[Verdict]:
    def checks_for(path: str) -> list[Check]:
        if suffix_of(path) not in MARKUP + STYLES or is_test(path):
            return []
        from . import colours, markup

        return [*markup.CHECKS, *colours.checks(event.workspace, path)]

    return advise(event, checks_for)
