"""JSON Schemas, derived from the attrs classes, for editors and other tools."""

import types
import typing
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

import attrs

from reporeins.api import Section
from reporeins.api.config import Config
from reporeins.api.items import KINDS, ProjectHook, Seed
from reporeins.installed import import_target
from reporeins.reading.models import inner_types, unsupported, written_fields
from reporeins.writer.ledger import Lock

Schema = dict[str, Any]
SCALARS: dict[Any, Schema] = {
    str: {"type": "string"},
    bool: {"type": "boolean"},
    int: {"type": "integer", "minimum": 0},
    float: {"type": "number", "minimum": 0},
    Any: {},
}
MODELS: dict[str, type] = {
    "config": Config,
    "lock": Lock,
    **{kind: model for kind, model in KINDS.items() if model not in (Seed, ProjectHook)},
}


def schema(name: str, sections: Iterable[Section] = ()) -> Schema:
    """The schema of `config`, `lock`, or the fields of a kind of item."""
    found = _describe(MODELS[name])
    if name == "config":
        found["properties"] |= {part.key: _describe(import_target(part.model)) for part in sections}
    elif name in KINDS:
        fields = found["properties"].items()
        found["properties"] = {"name": SCALARS[str]} | {k.replace("_", "-"): v for k, v in fields}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **found}


def _describe(annotation: Any) -> Schema:
    origin = get_origin(annotation)
    if origin is Literal:
        return {"enum": list(get_args(annotation))}
    if origin in (types.UnionType, typing.Union):
        return _describe(*inner_types(annotation))
    if origin in (tuple, list):
        return {"type": ["array", "string"], "items": _describe(*inner_types(annotation))}
    if origin is dict:
        keys, values = map(_describe, inner_types(annotation))
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if attrs.has(annotation):
        fields = {field.name: _describe(field.type) for field in written_fields(annotation)}
    elif hasattr(annotation, "_fields"):
        fields = {name: _describe(kind) for name, kind in typing.get_type_hints(annotation).items()}
    elif annotation in SCALARS:
        return SCALARS[annotation]
    else:
        raise unsupported(annotation)
    return {"type": "object", "properties": fields, "additionalProperties": False}
