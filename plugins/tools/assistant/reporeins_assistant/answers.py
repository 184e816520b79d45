"""The parts of a model's proposal, as it must write them."""

import json
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from reporeins.api import Refusal
from reporeins.api.reading import read_model
from reporeins_assistant.screening import screen

LONGEST_PART = 6000


@frozen
class Evidence:
    """Words that stand in a file."""

    file: str = ""
    quote: str = ""


@frozen
class Part:
    """One thing that the user may get."""

    evidence: tuple[Evidence, ...] = ()


@frozen
class Fact(Part):
    """A line of the context file."""

    text: str = ""


@frozen
class Rule(Part):
    """Guidance for some files."""

    name: str = ""
    description: str = ""
    globs: tuple[str, ...] = ()
    text: str = ""


@frozen
class Step(Part):
    """One of config's commands."""

    role: Literal["install", "build", "test", "lint", "typecheck"] | None = None
    command: str = ""


@frozen
class Scenario(Part):
    """A task for `eval`."""

    name: str = ""
    title: str = ""
    prompt: str = ""
    changes: tuple[str, ...] = ()
    matches: str = ""


def read[P: Part](model: type[P], given: object) -> P:
    """Every field is required, and no other is let through."""
    text = json.dumps(given, ensure_ascii=False)
    if len(text) > LONGEST_PART:
        raise Refusal(f"has over {LONGEST_PART:,} characters")
    written = {k: v for k, v in given.items() if k != "evidence"} if isinstance(given, dict) else {}
    screen("\n".join(_texts(written)))
    part = read_model(model, text, "", 1)
    for attribute in model.__attrs_attrs__:
        value = getattr(part, attribute.name)
        if not (value.strip() if isinstance(value, str) else value):
            raise Refusal(f"has no {attribute.name}")
    return part


def _texts(value: object) -> Iterator[str]:
    pending = [value]
    for one in pending:
        if isinstance(one, dict | list):
            pending += one.values() if isinstance(one, dict) else one
        else:
            yield str(one)
