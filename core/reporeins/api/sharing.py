"""What must not leave a project with an item, and cannot be seen in the item's text alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from reporeins.api.items import Resource
from reporeins.api.tree import Tree
from reporeins.importing.secrets import Vault
from reporeins_runtime.errors import Refusal


def refuse_secret_settings(file: str, settings: Mapping[str, Any]) -> None:
    """A server's settings or a client's fields, where a name such as `DB_PASSWORD` is enough."""
    for variable in Vault().variables(settings):
        remedy = f"Write a reference, such as ${{{variable}}}. Nothing was exported."
        raise Refusal("holds a literal secret", file, remedy=remedy)


def refuse_ignored(tree: Tree, items: Mapping[str, Iterable[Resource]]) -> None:
    """Given items' files and resources. A skill's `.env` stays; a skill ignored whole may go."""
    listed = set(tree.files)
    for file, resources in items.items():
        if file.startswith(".reporeins/") and tree.locate(file) in listed:
            for resource in resources:
                path = tree.locate(f"{file.rpartition('/')[0]}/{resource.path}")
                if path and path not in listed and tree.exists(path):
                    remedy = "Move it out of the skill, or add it to git."
                    raise Refusal("is ignored by git, so it may be private", path, remedy=remedy)
