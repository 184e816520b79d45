"""Frontmatter in the part of YAML that every client's parser reads alike: block style only."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from reporeins.api.items import Item

BANNER = "Compiled by reporeins. Edit the source in .reporeins/, then run `reporeins compile`."
PLAIN = re.compile(r"[A-Za-z_][\w ,./()'@=;+-]*(?<! )")
KEYWORDS = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})
# Clients find the end of the frontmatter by its dashes, and YAML takes no raw control character.
ESCAPED = re.compile(r"(?<=--)-|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def markdown(fields: Mapping[str, Any], body: str) -> str:
    """A file with frontmatter. A field that is None is left out."""
    head = "\n".join(yaml_lines(fields))
    return f"---\n# {BANNER}\n{head}\n---\n{body.rstrip()}\n"


def yaml_lines(value: Any) -> Iterator[str]:
    """A mapping or a list, in order."""
    if isinstance(value, Mapping):
        for key, member in value.items():
            if _nests(member):
                yield f"{_scalar(key)}:"
                yield from (f"  {line}" for line in yaml_lines(member))
            elif member is not None:
                yield f"{_scalar(key)}: {_scalar(member)}"
        return
    for member in value:
        lines = yaml_lines(member) if _nests(member) else [_scalar(member)]
        yield from (f"{' ' if number else '-'} {line}" for number, line in enumerate(lines))


def _nests(value: Any) -> bool:
    return bool(value) and not isinstance(value, str) and isinstance(value, Mapping | list | tuple)


def _scalar(value: Any) -> str:
    plain = isinstance(value, str) and PLAIN.fullmatch(value) and "---" not in value
    if plain and value.lower() not in KEYWORDS:
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False, default=str)
    return ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def one_line(text: str) -> str:
    return " ".join(text.split())


def summary(item: Item) -> str:
    """A description that is never empty, because clients skip an item without one."""
    return item.description.strip() or item.name
