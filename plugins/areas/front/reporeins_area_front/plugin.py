"""Registers the `front` profile."""

from pathlib import Path

from reporeins.api import Catalog, hookimpl


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("front", Path(__file__).with_name("catalog"), "area")]
