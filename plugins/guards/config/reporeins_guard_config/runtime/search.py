"""Expands wildcards far enough to find protected files, without searching a whole tree."""

from __future__ import annotations

import os
from itertools import islice

from reporeins_runtime.globs import clue, matches

from . import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOST_MATCHES = 500
MOST_WILDCARDS = 12
CI_PLACES = [place for place in names.PLACES["config.ci"].split() if not place.startswith(".git/")]


class Search:
    """Expands the globs of one command line, and reads each folder once for them all."""

    def __init__(self) -> None:
        self._listings: dict[str, tuple[list[tuple[str, str]], str]] = {}

    def matches(self, glob: str) -> list[str]:
        """`**` stands for the folder itself and the protected folders in it.

        After `**`, which mostly comes from `find`, a wildcard also matches hidden names.
        """
        parts = glob.split("/")
        wild = [at for at, part in enumerate(parts) if not {*"*?["}.isdisjoint(part)]
        if not wild:
            return [glob] if os.path.lexists(glob or "/") else []
        if len(wild) > MOST_WILDCARDS:
            return []
        head, part, tail = parts[: wild[-1]], parts[wild[-1]], parts[wild[-1] + 1 :]
        if part == "**" and tail:  # the name after it is looked up like a wildcard
            head, part, tail = [*head, part], tail[0], tail[1:]
        entries, all_names = self._listing("/".join(head))
        hint, hidden = clue(part), "**" in head or part.startswith(".")
        if hint not in all_names:
            return []
        found = (
            "/".join([folder, name, *tail])
            for folder, name in entries
            if hint in name and (hidden or name[0] != ".") and matches(part, name)
        )
        return list(islice(filter(os.path.lexists, found), MOST_MATCHES))

    def _listing(self, glob: str) -> tuple[list[tuple[str, str]], str]:
        """Each folder that matches with each name in it, and the names as one text."""
        if glob not in self._listings:
            tops = self.matches(glob.removesuffix("/**"))
            deep = glob.endswith("/**")
            folders = (each for top in tops for each in (_folders(top) if deep else [top]))
            entries = [
                (each, name) for each in islice(folders, MOST_MATCHES) for name in _names(each)
            ]
            self._listings[glob] = entries, "/".join(name for _, name in entries)
        return self._listings[glob]


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder + "/")
    except OSError:
        return []


def _folders(top: str) -> Iterator[str]:
    """The folder, and below it those of CI or, from a folder such as `.claude`, all protected."""
    yield top
    if not os.path.isdir(top):
        return
    if names.rule_for_place(top.lower()):
        places = [top]
    else:
        places = [*places_below(top, top)] or [f"{top}/{place}" for place in CI_PLACES]
    for place in places:
        below = (folder.replace("\\", "/") for folder, _, _ in os.walk(place))
        yield from (folder for folder in below if folder != top)


def places_below(folder: str, origin: str) -> Iterator[str]:
    """The protected places in a folder such as `.github`, which holds what `origin` holds."""
    name = folder.rpartition("/.")[2].lower()
    for place in sorted(names.PLACE_RULES, key=lambda place: "/local/" in place):
        if place.startswith(f".{name}/"):
            rest = place[len(name) + 1 :]
            if os.path.lexists(origin + rest) or not os.path.lexists(origin):
                yield folder + rest
