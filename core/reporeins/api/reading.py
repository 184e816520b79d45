"""Reads a plugin's own YAML files as strictly, and as forgivingly, as config."""

from typing import Any

from reporeins.reading import models, yaml
from reporeins_runtime.errors import Refusal


def read_fields(model: type, text: str, file: str, version: int) -> dict[str, Any]:
    """The arguments that a YAML text gives for an attrs class. A newer `version` is refused."""
    raw = yaml.parse(text, file) or {}
    found = yaml.natural(raw.get("version")) if isinstance(raw, dict) else None
    if isinstance(found, int) and found > version:
        raise Refusal(f"is in format {found}", file, remedy="Upgrade reporeins.")
    try:
        return models.read_fields(model, raw)
    except Refusal as error:
        raise error.inside(file) from None


def read_model[T](model: type[T], text: str, file: str, version: int) -> T:
    """An instance of an attrs class in which every field has a default."""
    try:
        return model(**read_fields(model, text, file, version))
    except Refusal as error:
        raise error.inside(file) from None
