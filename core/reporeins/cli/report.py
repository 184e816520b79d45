"""How a plan is told to the user."""

from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path

import click

from reporeins.api import Finding
from reporeins.api.compilation import Compilation, Kept, Step
from reporeins_runtime.errors import located

MAX_LINES = 12
VERBS = {"create": "created", "update": "updated", "remove": "removed"}
WOULD = {verb: f"would {verb}" for verb in VERBS}
SHORT = {"advisory": "does not fully enforce", "lost": "does not get"}
KEPT = {
    "edited": "edited by hand, so kept. Run `reporeins adopt {}`, or pass --force.",
    "theirs": "yours, so it wins.",
    "unreachable": "not written, because of a link or a nested repository.",
}


def action(step: Step) -> str:
    return "create" if step.before is None else "remove" if step.after is None else "update"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def and_more(names: Sequence[str]) -> str:
    return names[0] + (f" and {len(names) - 1} more" if names[1:] else "")


def steps(taken: Sequence[Step], dry_run: bool, backups: Path | None = None) -> None:
    if dry_run:
        for step in taken:
            click.echo(diff(step), nl=False)
    listing(taken, WOULD if dry_run else VERBS)
    if backups:
        click.echo(f"The earlier versions are in {backups}.")


def listing(taken: Sequence[Step], words: dict[str, str]) -> None:
    """A line for each file, or for each folder where there are many."""

    def folder(path: str) -> str:
        parts = path.split("/")
        if len(taken) <= MAX_LINES or len(parts) <= 2:
            return path
        return "/".join(parts[:-1] if Path(path).is_absolute() else parts[:2]) + "/"

    groups: dict[tuple[str, str], list[Step]] = {}
    for step in sorted(taken, key=lambda step: step.path):
        groups.setdefault((action(step), folder(step.path)), []).append(step)
    for (verb, name), group in groups.items():
        shown = group[0].path if len(group) == 1 else f"{name} ({len(group)} files)"
        click.echo(f"  {words[verb]} {shown}")


def diff(step: Step, hidden: Callable[[str], str] = str) -> str:
    """Without secrets. Vendored code is only listed: it is long, and the same in every project."""
    import difflib

    from reporeins_runtime.secrets import mask

    sides = [step.before or b"", step.after or b""]
    if step.path.startswith(".reporeins/runtime/") or any(b"\0" in side for side in sides):
        return ""
    old, new = (side.decode(errors="replace").splitlines() for side in sides)
    a, b = (
        "/dev/null" if content is None else f"{prefix}/{step.path.lstrip('/')}"
        for prefix, content in (("a", step.before), ("b", step.after))
    )
    lines = difflib.unified_diff(old, new, a, b, lineterm="")
    return mask(hidden("".join(f"{line}\n" for line in lines)))


def kept(left: Iterable[Kept]) -> None:
    for one in left:
        what = " ".join(filter(None, (one.path, one.key, one.item and f"({one.item})")))
        click.echo(f"  {what}: {KEPT[one.why].format(one.path)}")


def notices(found: Iterable[Finding]) -> None:
    for notice in found:
        text = located(notice.message, notice.file, notice.line, notice.remedy)
        click.echo(f"warning: {text}", err=True)


def shortfalls(compilation: Compilation, items: Container[str] | None = None) -> None:
    """What a harness does not get or does not enforce, of these items or else of all."""
    for harness, found in compilation.deliveries.items():
        deliveries = [delivery for delivery in found if items is None or delivery.item in items]
        for fidelity, words in SHORT.items():
            short = [delivery for delivery in deliveries if delivery.fidelity == fidelity]
            if short:
                alike = len({delivery.note for delivery in short}) == 1
                why = short[0].note if alike else f"see `reporeins explain --harness {harness}`"
                click.echo(f"  {harness} {words} {and_more([d.item for d in short])}: {why}")
