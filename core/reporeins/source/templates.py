"""Renders files named `*.jinja`, in a sandbox and with no undefined names."""

import traceback
from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import TemplateSyntaxError
from jinja2.exceptions import SecurityError

from reporeins.source.sandbox import Sandbox
from reporeins_runtime.errors import Refusal

MAX_OUTPUT = 1_000_000
_sandbox = cache(Sandbox)


def render(text: str, names: Mapping[str, Any], file: str, first_line: int) -> str:
    if "{{" not in text and "{%" not in text and "{#" not in text:
        return text
    parts, size = [], 0
    try:
        for part in _sandbox().pieces(text, names):
            parts.append(part)
            size += len(part)
            if size > MAX_OUTPUT:
                raise SecurityError("the result is larger than 1 MB")
    except Exception as error:  # a template's expressions can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno or 1 for frame in frames if frame.filename == "<template>"]
        line = error.lineno if isinstance(error, TemplateSyntaxError) else (lines or [1])[-1]
        remedy = f"Templates can use: {', '.join(names)}. Drop '.jinja' to keep braces as text."
        raise Refusal(f"template: {error}", file, first_line + line - 1, remedy) from None
    return "".join(parts)
