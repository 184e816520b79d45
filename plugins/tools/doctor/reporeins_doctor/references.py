"""Links, imports and paths that send an agent to a file that is not there."""

import posixpath
from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.checks.prose import DOCUMENT, references
from reporeins.api.compilation import Compilation
from reporeins.api.items import Seed, Skill

from .source import own_texts


def dead_references(compilation: Compilation) -> Iterator[Finding]:
    tree, source = compilation.build.tree, compilation.build.source
    planned = {change.path for change in compilation.changes}
    for skill in source.of(Skill):  # a skill that extends another has its resources too
        planned.update(f"{posixpath.dirname(skill.file)}/{part.path}" for part in skill.resources)

    dead: dict[tuple[str, str], tuple[int, list[str]]] = {}
    for file, text in own_texts(compilation):
        for line, target, is_link in references(text):
            starts = (posixpath.dirname(file), "")
            paths = [posixpath.normpath(posixpath.join(s, target.lstrip("/"))) for s in starts]
            inside = [path for path in paths if tree.locate(path)]
            if not inside or any(path in planned or tree.exists(path) for path in inside):
                continue
            # A bare path counts where its folder exists: otherwise it may be relative to anything.
            if is_link or any(tree.exists(posixpath.dirname(path)) for path in inside):
                dead.setdefault((file, target), (line, inside))
    # What git ignores is built or personal, and may well be absent.
    candidates = sorted({path for _, paths in dead.values() for path in paths})
    ignored = ((candidates and tree.git("check-ignore", "--", *candidates[:1000])) or "").split(
        "\n"
    )
    for (file, target), (line, paths) in dead.items():
        if not any(path in ignored for path in paths):
            remedy = "Correct the path, or remove the reference."
            yield Finding(
                "source.reference", "warning", f"{target} does not exist", file, line, remedy
            )

    for item in source:
        if item.layer != "project" and not isinstance(item, Seed):
            for path in sorted(set(DOCUMENT.findall(item.body)) - planned):
                message = f"{item.id} sends agents to {path}, which this project does not have"
                remedy = f"Take docs/{path.split('/')[-1][:-3]} off `drop`, or drop {item.id} too."
                yield Finding("source.reference", "warning", message, remedy=remedy)
