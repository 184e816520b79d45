"""Faults in the project's own items and config that do not stop a compile."""

import os
import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches

from reporeins.api import Edit, Finding
from reporeins.api.checks import files
from reporeins.api.checks.prose import unfilled
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.instructions import ROOT_FILE, users_text
from reporeins.api.items import Item, ProjectHook, Rule, Seed, Skill
from reporeins_runtime import globs


def own_items(compilation: Compilation) -> list[Item]:
    return [item for item in compilation.build.source if item.layer == "project"]


def own_texts(compilation: Compilation) -> Iterator[tuple[str, str]]:
    """The root instruction files, our block blanked, then the project's items: path and text."""
    tree = compilation.build.tree
    roots = [ROOT_FILE, *(p for h in compilation.build.harnesses for p in h.instruction_files)]
    for path in {tree.locate(path): path for path in reversed(roots) if tree.load(path)}.values():
        theirs = set(users_text(tree, path).decode("utf-8", "replace").split("\n"))
        lines = files.text(tree, path).split("\n")
        yield path, "\n".join(line if theirs & {line, line.strip()} else "" for line in lines)
    for item in own_items(compilation):
        if not isinstance(item, Seed | ProjectHook):
            yield item.file, files.text(tree, item.file)


def placeholders(compilation: Compilation) -> Iterator[Finding]:
    for path, text in own_texts(compilation):
        yield from unfilled(path, text)


def idle_globs(compilation: Compilation) -> Iterator[Finding]:
    """A catalog's rule may wait for its first file. The project's own was written for some."""
    tree = compilation.build.tree
    matched: dict[str, bool] = {}
    for rule in (item for item in own_items(compilation) if isinstance(item, Rule)):
        for glob in set(rule.globs) - matched.keys():
            clue, near = globs.clue(glob), tree.files_starting(globs.stem(glob))
            matched[glob] = any(clue in path and globs.matches(glob, path) for path in near)
        idle = [glob for glob in rule.globs if not matched[glob]]
        whole = len(idle) == len(rule.globs)
        # Beside one that matches, `*.{js,jsx}` is foresight; a folder that is gone is a fault.
        idle = [glob for glob in idle if whole or not _exists(compilation, globs.stem(glob))]
        if idle:
            message = f"no file matches {', '.join(idle)}" + ", so the rule never loads" * whole
            key = re.search(r"(?m)^(globs|paths|applyTo) *:", files.text(tree, rule.file))
            line = key.string.count("\n", 0, key.start()) + 1 if key else 0
            remedy = "Correct the pattern: one with a slash starts at the root."
            yield Finding("source.glob", "warning", message, rule.file, line, remedy)


def _exists(compilation: Compilation, folder: str) -> bool:
    return not folder or compilation.build.tree.exists(folder)


def script_modes(compilation: Compilation) -> Iterator[Finding]:
    """A skill's script that has a shebang but cannot be started."""
    tree = compilation.build.tree
    skills = [item for item in own_items(compilation) if isinstance(item, Skill)]
    for skill in skills if os.name == "posix" else ():
        for part in skill.resources:
            path = f"{posixpath.dirname(skill.file)}/{part.path}"
            script = tree.load(path)
            if script and script.data.startswith(b"#!/") and not script.executable:
                message, remedy = "has a shebang but no run bit", f"Run `chmod +x {path}`."
                fix = [Edit(path, script.data, executable=True)]
                yield Finding("source.mode", "warning", message, path, 1, remedy, fix)


def repeated_rules(compilation: Compilation) -> Iterator[Finding]:
    """An always-on rule whose text AGENTS.md has outside our block too."""
    build = compilation.build
    theirs = " ".join(users_text(build.tree, ROOT_FILE).decode("utf-8", "replace").split())
    for rule in build.source.of(Rule):
        words = " ".join(rule.body.split())
        if not rule.globs and len(words) > 20 and words in theirs:
            message = f"has the text of {rule.id} outside our block too, so agents get it twice"
            remedy = "Delete the copy outside the block."
            yield Finding("duplicate.rule", "warning", message, ROOT_FILE, 0, remedy)


def misrouted(compilation: Compilation) -> Iterator[Finding]:
    """Config may route models for a harness that is not selected, so a typo there is silent."""
    selected, models = list(compilation.outputs), compilation.build.config.models
    for route in (*models.tiers.values(), *models.agents.values()):
        for name in sorted(route.keys() - set(selected)):
            for meant in get_close_matches(name.lower(), selected, n=1, cutoff=0.75):
                message = f"models has a route for '{name}', which is not a selected harness"
                remedy = f"Did you mean '{meant}'?"
                yield Finding("model.harness", "warning", message, CONFIG_PATH, 0, remedy)


CHECKS = (misrouted, placeholders, idle_globs, script_modes, repeated_rules)
