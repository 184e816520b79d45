"""Registers the `back` profile."""

from pathlib import Path

from reporeins.api import Catalog, hookimpl


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("back", Path(__file__).with_name("catalog"), "area")]
