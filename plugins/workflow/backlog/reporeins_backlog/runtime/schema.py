"""The part of JSON Schema that tools' arguments and reports use."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Schema = dict[str, Any]

TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
TEXT: Schema = {"type": "string"}
FILLED: Schema = {"type": "string", "minLength": 1}
TEXTS: Schema = {"type": "array", "items": TEXT}
COUNT: Schema = {"type": "integer", "minimum": 0}


def fields(required: dict[str, Schema], optional: dict[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": {**required, **optional},
        "required": list(required),
        "additionalProperties": False,
    }


def faults(value: Any, schema: Schema, name: str) -> Iterator[str]:
    """Each way in which a value, called `name`, fails a schema."""
    kind = type(value)
    if kind is not TYPES[schema["type"]]:
        yield f"{name} must be of type {schema['type']}"
    elif value not in schema.get("enum", [value]):
        yield f"{name} must be one of: {', '.join(map(str, schema['enum']))}"
    elif "minLength" in schema and not value.strip():
        yield f"{name} must not be empty"
    elif "minimum" in schema and value < schema["minimum"]:
        yield f"{name} must be at least {schema['minimum']}"
    elif "items" in schema:
        for index, item in enumerate(value):
            yield from faults(item, schema["items"], f"{name}[{index}]")
    elif "properties" in schema:
        yield from (f"{name}.{key} is missing" for key in schema["required"] if key not in value)
        for key, item in value.items():
            if key in schema["properties"]:
                yield from faults(item, schema["properties"][key], f"{name}.{key}")
            else:
                yield f"{name}.{key} is not a known field"
