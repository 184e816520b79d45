"""Whether what is on disk, and what git will give to teammates, is what the source calls for."""

from collections.abc import Iterator

from reporeins.api import Edit, File, Finding
from reporeins.api.checks import RECOMPILE, some
from reporeins.api.checks.canary import runtime_files
from reporeins.api.compilation import Compilation, Step
from reporeins_runtime.workspace import RUNTIME

STATES = {
    "missing": "the source calls for files that are missing",
    "local": "this checkout lacks its own wiring, as a fresh clone does",
    "stale": "out of step with the source",
    "orphaned": "left over from items that are gone",
    "mode": "the run bit is lost",
}


def drift(compilation: Compilation) -> Iterator[Finding]:
    for state, words in STATES.items():
        if paths := [step.path for step in compilation.steps if _state(step) == state]:
            message = f"{words}: {some(paths)}"
            grave = state == "missing"
            yield Finding(
                f"drift.{state}", "critical" if grave else "warning", message, remedy=RECOMPILE
            )


def _state(step: Step) -> str:
    if step.before is None:
        return "local" if step.local else "missing"
    return "orphaned" if step.after is None else "mode" if step.before == step.after else "stale"


def kept(compilation: Compilation) -> Iterator[Finding]:
    """An edit of content may be worth keeping. An edit of the runtime changes the guards."""
    tree = compilation.build.tree
    vendored = {tree.locate(file.path): file for file in runtime_files(compilation)}
    for why, path, item, key in compilation.kept:
        what = f"{key} " if key else ""
        if why != "unreachable" and (file := vendored.get(path)):
            message = "is not the code that reporeins wrote, and every hook runs it"
            remedy = "Run `reporeins doctor --fix`. Change guards in config, or .reporeins/hooks/."
            fix = [Edit(path, None)]
            yield Finding("runtime.edited", "critical", message, file.path, 0, remedy, fix)
        elif why == "edited":
            remedy = f"Run `reporeins adopt {path}`, or drop it with `reporeins compile --force`."
            yield Finding("drift.edited", "warning", f"{what}was edited by hand", path, 0, remedy)
        elif why == "theirs":
            message = f"{what}is yours, so it stands in place of {item or 'ours'}"
            remedy = f"Rename it to have both, or list {item} under `drop` in config."
            remedy = remedy if item else "Remove it to get ours."
            yield Finding("drift.yours", "info", message, path, 0, remedy)
        else:
            message = "cannot be written, because of a link or a nested repository"
            remedy = "Replace the link with a folder, or deselect the harness."
            yield Finding("drift.unreachable", "warning", message, path, 0, remedy)


def strays(compilation: Compilation) -> Iterator[Finding]:
    """The launcher looks in the runtime's folder first, even for the standard library."""
    tree = compilation.build.tree
    known = {tree.locate(file.path) for file in runtime_files(compilation)}
    known.update((s.path for s in compilation.steps), (k.path for k in compilation.kept))
    for path in tree.walk(RUNTIME):
        if path.endswith(".py") and tree.locate(path) not in known:
            message = "is not part of the runtime, yet hooks can import it"
            remedy = "Delete it. The project's own hooks go in .reporeins/hooks/."
            fix = [Edit(path, None)] if tree.locate(path) == path else []
            yield Finding("runtime.stray", "critical", message, path, 0, remedy, fix)


def unshared(compilation: Compilation) -> Iterator[Finding]:
    """Outputs that git ignores, and scripts whose run bit it has not recorded."""
    tree = compilation.build.tree
    shared = [change for change in compilation.changes if not change.local]
    present = {tree.locate(change.path) or "" for change in shared if tree.load(change.path)}
    if ignored := sorted(present.difference(tree.files)):
        message = f"git ignores files that teammates and cloud agents need: {some(ignored)}"
        remedy = f"Find the line with `git check-ignore -v {ignored[0]}`, and narrow it."
        yield Finding("git.ignored", "warning", message, remedy=remedy)
    scripts = {change.path for change in shared if isinstance(change, File) and change.executable}
    for row in ((scripts and tree.git("ls-files", "-z", "--stage")) or "").split("\0"):
        path = row.partition("\t")[2]
        if row.startswith("100644") and path in scripts:
            message = "is in git without its run bit"
            remedy = f"Run `git add --chmod=+x {path}`."
            yield Finding("git.mode", "warning", message, path, 0, remedy)


CHECKS = (drift, kept, strays, unshared)
