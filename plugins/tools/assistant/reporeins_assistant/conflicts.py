"""Puts a model's text in place of each conflict in a file, and nowhere else."""

import re
from collections.abc import Mapping, Sequence

from reporeins.api import Refusal, lifecycle
from reporeins.api.render import one_line
from reporeins.api.tree import decode
from reporeins_assistant.screening import screen
from reporeins_runtime import secrets
from reporeins_runtime.markdown import is_markdown

OPENING = re.compile(r"^<{7} ", re.MULTILINE)
HUNK = re.compile(r"^<{7} .*\n(?:(?![<>]{7} ).*\n)*>{7} .*\n?", re.MULTILINE)
SIDES = re.compile(r"^(?:<{7} .*|\|{7} .*|={7}|>{7} .*)$\n?", re.MULTILINE)
LONGEST_FILE = 50_000


def readable(path: str, marked: bytes) -> str:
    """The text, if it is one that a model may merge."""
    if not is_markdown(path.lower().removesuffix(".jinja")):
        raise Refusal("is not Markdown, and an agent may write no code or settings")
    text = decode(marked, path)
    if len(text) > LONGEST_FILE:
        raise Refusal(f"has over {LONGEST_FILE:,} characters")
    if not 0 < len(HUNK.findall(text)) == len(OPENING.findall(text)):
        raise Refusal("has conflict markers that do not pair up")
    for secret in secrets.find(text):
        raise Refusal(f"has {secret.kind}")
    return text


def settled(text: str, answer: Mapping[str, object]) -> tuple[str, str]:
    """The merged file, and the model's reason."""
    given, why = answer.get("resolutions"), one_line(str(answer.get("why", "none given")))[:300]
    if given is None:
        raise Refusal(f"the agent would not choose: {why}")
    pieces = HUNK.split(text)
    whole = isinstance(given, list) and all(isinstance(part, str) for part in given)
    if not (isinstance(given, list) and whole and len(given) == len(pieces) - 1):
        raise Refusal(f"the answer needs one text for each of {len(pieces) - 1} conflicts")
    parts = [part.removesuffix("\n") + "\n" if part else "" for part in given]
    merged = "".join(piece + part for piece, part in zip(pieces, [*parts, ""], strict=True))
    sides = [_side(text, 1), _side(text, -2)]
    known = {line for side in sides for line in side.split("\n")}
    try:
        screen("\n".join(line for line in merged.split("\n") if line not in known))
        _require_known_fields(merged, sides)
        if not merged.strip():
            raise Refusal("is empty")
    except Refusal as refusal:
        raise Refusal(f"the agent's text is refused: {refusal.cause}") from None
    return merged, why


def _side(text: str, place: int) -> str:
    return HUNK.sub(lambda hunk: SIDES.split(hunk[0])[place], text)


def _require_known_fields(merged: str, sides: Sequence[str]) -> None:
    """Fields grant tools and hooks, so each is as one side has it, or a mix of their lists."""
    now, yours, theirs = (lifecycle.frontmatter.split(text, "")[0] for text in (merged, *sides))
    for key in {*now, *yours, *theirs} - {"description"}:
        value, choices = now.get(key), (yours.get(key), theirs.get(key))
        members = [member for one in choices if isinstance(one, list) for member in one]
        mixed = isinstance(value, list) and value and all(member in members for member in value)
        if value not in choices and not mixed:
            raise Refusal(f"has `{key}` as neither side has it")
