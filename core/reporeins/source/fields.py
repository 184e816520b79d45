"""One draft's frontmatter as checked fields."""

import re
from collections.abc import Mapping
from typing import Any

from reporeins.api import Finding
from reporeins.reading import models, yaml
from reporeins.source import globs
from reporeins.source.drafts import Draft
from reporeins_runtime.errors import Refusal

TOOL_SYNONYMS = {
    "read": ("view", "ls"),
    "search": ("grep", "glob"),
    "edit": ("write", "multiedit", "notebookedit"),
    "shell": ("bash", "execute"),
    "web": ("webfetch", "websearch", "fetch"),
    "delegate": ("task", "agent"),
}
TOOL_NAMES = {synonym: tool for tool, synonyms in TOOL_SYNONYMS.items() for synonym in synonyms}
IMPLIED = {"name", "type", "alwaysapply"}
"""Keys that the file's name or other fields already settle."""


def read(draft: Draft, names: Mapping[str, Any], notices: list[Finding]) -> dict[str, Any]:
    def unknown(key: yaml.Text, known: list[str]) -> None:
        import difflib

        if models.fold(key) in IMPLIED:
            return
        # A slip such as `tool:` would widen an agent, and `glob:` would load a rule everywhere.
        if difflib.get_close_matches(key.lower(), known, cutoff=0.8):
            models.refuse_key(key, known)
        message = f"'{key}' is not a field of {draft.model.kind}, and is left out"
        remedy = "A field that one client knows goes under overrides: HARNESS."
        notices.append(Finding("source.field", "warning", message, draft.file, key.line, remedy))

    raw: Any = draft.parse_head()
    if draft.template:
        raw = _rendered(raw, names, draft.file)
    keys: dict[str, Any] = {models.fold(key): key for key in raw} if isinstance(raw, dict) else {}
    if draft.model.kind == "agents" and raw.get(keys.get("tools")) is not None:
        raw = {**raw, keys["tools"]: _tools(raw[keys["tools"]])}
    try:
        fields = models.read_fields(draft.model, raw, unknown)
        if yaml.natural(raw.get(keys.get("alwaysapply"))) is True and "globs" in fields:
            fields["globs"] = ()
        if "globs" in fields:
            fields["globs"] = globs.normalise(fields["globs"])
    except Refusal as error:
        line = error.line or getattr(keys.get("globs"), "line", 0)
        raise Refusal(error.cause, draft.file, line, error.remedy) from None
    if "description" in fields:
        fields["description"] = " ".join(fields["description"].split())
    return fields


def _tools(value: Any) -> Any:
    """Tools by the names that clients give them, in ours."""
    if isinstance(value, str):
        value = [word for part in models.split_list(value) for word in re.split(r"\s+", part)]
    if not isinstance(value, list):
        return value
    return list(dict.fromkeys(TOOL_NAMES.get(str(name).lower(), str(name)) for name in value))


def _rendered(value: Any, names: Mapping[str, Any], file: str) -> Any:
    """Each value is rendered after parsing, so that what it brings in stays text."""
    from reporeins.source.templates import render

    if isinstance(value, dict):
        return {key: _rendered(inner, names, file) for key, inner in value.items()}
    if isinstance(value, list) and "{" in str(value):
        return [_rendered(inner, names, file) for inner in value]
    if isinstance(value, yaml.Text):
        return yaml.Text.at(render(value, names, file, value.line), value.line, value.plain)
    return value
