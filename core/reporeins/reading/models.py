"""Checks parsed YAML against attrs classes.

Each type that a model may use has a strict reader here, since a general converter takes `"false"`
for true and a string for a list of letters. `reporeins.schemas` tells editors the same rules.
"""

import math
import re
import types
import typing
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin

import attrs

from reporeins.reading import yaml
from reporeins.reading.frontmatter import unquote
from reporeins_runtime.errors import Refusal, did_you_mean

Unknown = Callable[[yaml.Text, list[str]], None]
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LIST_PART = re.compile(r"(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\([^()]*\)|[^,\n])+")


def fold(key: str) -> str:
    """A key without regard to letter case, `-` or `_`."""
    return key.lower().replace("-", "").replace("_", "")


def written_fields(model: type) -> list[attrs.Attribute[Any]]:
    return [f for f in attrs.fields(attrs.resolve_types(model)) if not f.metadata.get("derived")]


@cache
def _by_key(model: type) -> dict[str, attrs.Attribute[Any]]:
    return {
        fold(name): field
        for field in written_fields(model)
        for name in (field.name, *field.metadata.get("aliases", ()))
    }


def refuse_key(key: yaml.Text, known: list[str]) -> None:
    raise Refusal(f"unknown key '{key}'", line=key.line, remedy=did_you_mean(key, known))


def read_fields(model: type, raw: Any, unknown: Unknown = refuse_key) -> dict[str, Any]:
    """The arguments for `model` that `raw` gives. An empty value counts as not given."""
    found: dict[str, Any] = {}
    for key, value in _mapping(raw).items():
        field = _by_key(model).get(fold(key))
        if field is None:
            unknown(key, [field.name for field in written_fields(model)])
        elif field.name in found:
            raise Refusal(f"'{field.name}' is set twice", line=key.line, remedy="Keep one.")
        elif value is not None:
            if isinstance(value, str) and not field.metadata.get("split", True):
                raise Refusal(f"{key}: expected a list", line=key.line, remedy="Write [a, b].")
            found[field.name] = read_value(key, value, field.type)
    return found


def read_value(key: yaml.Text, value: Any, annotation: Any) -> Any:
    try:
        return _structure(value, annotation)
    except Refusal as error:
        line = error.line or getattr(value, "line", 0) or key.line
        raise Refusal(f"{key}: {error.cause}", line=line, remedy=error.remedy) from None


def split_list(text: str) -> list[str]:
    """`a, "b"` or `[a, b]` as its parts. Commas inside braces or parentheses do not split."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    return [part for part in map(unquote, LIST_PART.findall(text)) if part]


def _mapping(value: Any) -> Mapping[yaml.Text, Any]:
    if not isinstance(value, dict):
        raise Refusal("expected 'key: value' pairs", line=getattr(value, "line", 0))
    return value


def _text(value: Any, _: object = None) -> str:
    if isinstance(value, str) or value is None:
        return str(value or "")
    if isinstance(value, yaml.Items) and value.typed:
        return value.typed
    raise Refusal("expected text", remedy="Put the value in quotes.")


def _boolean(value: Any, _: object) -> bool:
    if _text(value).lower() not in BOOLEANS:
        raise Refusal(f"expected true or false, not '{value}'")
    return BOOLEANS[value.lower()]


def _number(value: Any, kind: type[int] | type[float]) -> float:
    try:
        number = kind(_text(value))
    except ValueError:
        number = -1
    if not 0 <= number < math.inf:
        wanted = "a whole number" if kind is int else "a number"
        raise Refusal(f"expected {wanted} from 0 up, not '{value}'")
    return number


def _choice(value: Any, annotation: Any) -> str:
    choices: tuple[str, ...] = get_args(annotation)
    if (word := _text(value).lower()) in choices:
        return word
    remedy = did_you_mean(word, list(choices))
    raise Refusal(f"'{value}' is not a choice", line=getattr(value, "line", 0), remedy=remedy)


def _sequence(value: Any, annotation: Any) -> Any:
    values = split_list(value) if isinstance(value, str) else value or []
    if not isinstance(values, list):
        raise Refusal("expected a list", remedy="Write [a, b].")
    (inner,) = inner_types(annotation)
    return get_origin(annotation)(_structure(part, inner) for part in values if part is not None)


def _dict(value: Any, annotation: Any) -> dict[Any, Any]:
    keys, values = inner_types(annotation)
    pairs = _mapping({} if value is None else value).items()
    return {_structure(key, keys): read_value(key, inner, values) for key, inner in pairs}


def _optional(value: Any, annotation: Any) -> Any:
    return None if value is None else _structure(value, *inner_types(annotation))


def _model(value: Any, model: type) -> Any:
    return model(**read_fields(model, value or {}))


READERS: dict[Any, Callable[[Any, Any], Any]] = {
    str: _text,
    bool: _boolean,
    int: _number,
    float: _number,
    Literal: _choice,
    tuple: _sequence,
    list: _sequence,
    dict: _dict,
    types.UnionType: _optional,
    typing.Union: _optional,
    Any: lambda value, _: yaml.natural(value),
}


def _structure(value: Any, annotation: Any) -> Any:
    reader = READERS.get(get_origin(annotation) or annotation)
    if reader is None and not attrs.has(annotation):
        raise unsupported(annotation)
    return (reader or _model)(value, annotation)


def inner_types(annotation: Any) -> tuple[Any, ...]:
    """Of `tuple[T, ...]`, `list[T]`, `dict[K, T]` or `T | None`."""
    origin, given = get_origin(annotation), get_args(annotation)
    inner = tuple(one for one in given if one not in (..., types.NoneType))
    if len(inner) != (2 if origin is dict else 1) or (origin is tuple and ... not in given):
        raise unsupported(annotation)
    return inner


def unsupported(annotation: Any) -> Refusal:
    remedy = "Report it to its authors: the page on plugins lists the types."
    return Refusal(f"a plugin's model has the unsupported type {annotation}", remedy=remedy)
