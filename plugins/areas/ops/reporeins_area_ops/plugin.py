"""Registers the `ops` profile."""

from pathlib import Path

from reporeins.api import Catalog, hookimpl


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("ops", Path(__file__).with_name("catalog"), "area")]
