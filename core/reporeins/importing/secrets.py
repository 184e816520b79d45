"""Turns literal secrets into references to environment variables, and keeps them out of output."""

import contextlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from reporeins import editors
from reporeins.api.compilation import Step
from reporeins.api.native import Found
from reporeins.api.render import VARIABLE
from reporeins_runtime import secrets
from reporeins_runtime.errors import Refusal

SECRET_NAME = re.compile(
    r"(token|secret|passw(or)?d|(^|[_-])(pass|pwd|pat|auth|key)|apikey|credentials?|authorization"
    r"|cookie)$",
    re.IGNORECASE,
)
SCHEME = re.compile(r"(?i)(bearer|basic|token) +")
REFERENCE = re.compile(r"\$\{[^}]*\}|\{env:\w+\}|^\$\w+$")
NO_SECRET = re.compile(
    r"(?i:true|false|none|oauth2?|basic|bearer)|[A-Z]{4,7}|<.*>|(~|\.{1,2}|/[a-z._-]{3,})/.*|.{0,3}"
)
IN_URL = re.compile(r"://[^/\s:@]*:([^/\s@]+)@|[?&]([\w-]+)=([^&#\s]+)")
SHOWN = "[secret]"


class Vault:
    """The secrets met so far, each with the variable that stands for it."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self.places: dict[str, dict[str, None]] = {}
        """The variables that each native file's secrets became."""

    def hidden(self, text: str) -> str:
        """Text that is safe to print."""
        for value in sorted(self._names, key=len, reverse=True):
            for spelling in {value, json.dumps(value)[1:-1], *value.splitlines()} - {""}:
                text = text.replace(spelling, SHOWN)
        return text

    def learn(self, steps: Iterable[Step]) -> None:
        """A diff of a settings file also shows entries that nothing has read, so hide theirs."""
        for step in steps:
            with contextlib.suppress(Refusal):
                if (
                    step.before
                    and not step.path.startswith(".reporeins/")
                    and step.path.endswith((".json", ".jsonc", ".toml"))
                ):
                    data = editors.open_document(step.path, step.before, {}).get(())
                    self._data(data, "", Found(path=""), "%s")
        self.places.pop("", None)

    def variables(self, settings: Mapping[str, Any]) -> list[str]:
        """A variable's name for each literal secret in these."""
        self._data(dict(settings), "", Found(path=""), "%s")
        return list(self.places.pop("", ()))

    def scrubbed(self, found: Found) -> Found:
        for resource in found.resources:
            if spans := secrets.find(resource.content.decode(errors="replace"), in_test=True):
                cause = f"holds {spans[0].kind}, so its skill is not copied"
                remedy = "Have it read the value from the environment."
                raise Refusal(cause, f"{found.folder}/{resource.path}", spans[0].line, remedy)
        return evolve(
            found,
            body=self.prose(found.body, found),
            comments=tuple(self.prose(line, found) for line in found.comments),
            fields=self._data(found.fields, "", found, "${%s}"),
            native=self._data(found.native, "", found, found.reference),
        )

    def prose(self, text: str, found: Found) -> str:
        spans = [(secret.start, secret.end) for secret in secrets.find(text, in_test=True)]
        return self._replaced(text, spans, "", found, "${%s}")

    def _data(self, value: Any, key: str, found: Found, reference: str) -> Any:
        if isinstance(value, dict):
            return {k: self._data(inner, k, found, reference) for k, inner in value.items()}
        if isinstance(value, list):
            flags = ("", *(str(word) if str(word).startswith("-") else "" for word in value))
            pairs = zip(value, flags, strict=False)
            return [self._data(word, flag, found, reference) for word, flag in pairs]
        if key == "description" and isinstance(value, str):
            return self.prose(value, found)
        text = str(value) if type(value) is int and SECRET_NAME.search(key) else value
        if not isinstance(text, str) or not (spans := _spans(key, text)):
            return value
        return self._replaced(text, spans, key, found, reference)

    def _replaced(
        self, text: str, spans: list[tuple[int, int]], key: str, found: Found, reference: str
    ) -> str:
        parts, done = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                name = self._name(text[start:end], key if end - start == len(text) else "", found)
                parts += [text[done:start], reference % name]
                done = end
        return "".join([*parts, text[done:]])

    def _name(self, value: str, key: str, found: Found) -> str:
        if value not in self._names:
            own = re.sub(r"[^A-Z0-9]+", "_", f"{found.name} {key or 'token'}".upper())
            own = re.sub(r"^(?=\d)", "_", own.strip("_"))
            free = key.isupper() and VARIABLE.fullmatch(f"${{{key}}}") and key not in self._taken
            name, number = key if free else own, 1
            while name in self._taken:
                name = f"{own}_{(number := number + 1)}"
            self._names[value] = name
            self._taken.add(name)
        self.places.setdefault(found.path, {})[self._names[value]] = None
        return self._names[value]


def _spans(key: str, text: str) -> list[tuple[int, int]]:
    """Where a setting's value has secrets. Its name counts for more here than it does in code."""
    spans = [(secret.start, secret.end) for secret in secrets.find(text)]
    pair = re.match(r"([\w-]+)(?:=|: *)(?!//)", text)
    if SECRET_NAME.search(key) or (pair and SECRET_NAME.search(pair[1])):
        start = pair.end() if pair and not SECRET_NAME.search(key) else 0
        scheme = SCHEME.match(text, start)
        spans.append((scheme.end() if scheme else start, len(text)))
    for part in IN_URL.finditer(text):
        if part[1] or SECRET_NAME.search(part[2]):
            spans.append(part.span(1 if part[1] else 3))
    return [
        (start, end)
        for start, end in spans
        if not (REFERENCE.search(text[start:end]) or NO_SECRET.fullmatch(text[start:end]))
    ]
