"""Registers the `infra` profile."""

from pathlib import Path

from reporeins.api import Catalog, hookimpl


@hookimpl
def reporeins_catalogs() -> list[Catalog]:
    return [Catalog("infra", Path(__file__).with_name("catalog"), "area")]
