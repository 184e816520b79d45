"""Accessibility faults and template-like UI that the text alone shows."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from reporeins_runtime.advice import Check

    Find = Callable[[str], list[str]]

_NAMED = "aria-label|title="
_ATTRIBUTES = r"(?:=>|[^<>]){0,1500}?(?<!=)>"


def _tags(name: str, lacking: str, having: str = "") -> Find:
    """Opening tags with one attribute and without another. A spread may supply anything."""
    name = f"{name}|{name.upper()}"  # `<Input>` is a component, which may label itself

    def find(text: str) -> list[str]:
        if not any(f"<{each}" in text for each in name.split("|")):
            return []
        tags = re.findall(rf"<(?:{name})(?=[\s/>]){_ATTRIBUTES}", _uncommented(text))
        excuse = rf"{lacking}|\{{\s*\.\.\.|v-bind=|aria-hidden"
        return [t for t in tags if re.search(having, t, re.I) and not re.search(excuse, t, re.I)]

    return find


def _text(clues: str, pattern: str, unless: str = "") -> Find:
    """Matches of `pattern`, which is compiled only if the text has one of the `clues`."""

    def find(text: str) -> list[str]:
        lowered = text.lower()
        if not any(clue in lowered for clue in clues.split()):
            return []
        if unless and re.search(unless, text):
            return []
        return re.findall(pattern, _uncommented(text), re.I)

    return find


def _uncommented(text: str) -> str:
    return re.sub(
        r"(?ms)<!--.*?(?:-->|\Z)|(?<![\w\"'/*])/\*.*?(?:\*/|\Z)|^[ \t]*//[^\n]*", "", text
    )


def _unlabelled_fields(text: str) -> list[str]:
    if "<label" in text.lower():
        return []
    unseen = r"""type=["']?(?:hidden|submit|button|reset|image)"""
    return _tags("input|textarea|select", rf"{_NAMED}|[\s:]id=|{unseen}", "placeholder=")(text)


def _silent_buttons(text: str) -> list[str]:
    if "<button" not in text:
        return []
    drawing = r"<svg\b(?:<[^<>]{1,2000}>|[^<]){0,300}?</svg>"
    icon = rf"(?:{drawing}|<\w*Icon\w*\b[^<>]*/>|<i\b[^<>]*></i>)"
    found = re.findall(rf"<button\b{_ATTRIBUTES}\s*{icon}\s*</button>", text)
    return [button for button in found if not re.search(rf"{_NAMED}|<title|\{{\s*\.\.\.", button)]


_ACCESSIBILITY: list[tuple[str, str, Find]] = [
    (
        "has an image with no alt text",
        'Describe it in `alt`, or write `alt=""` if it only decorates.',
        _tags("img", r"[\s:\[.]alt\b|\{alt\}|role="),
    ),
    (
        "has a click handler that a keyboard cannot reach",
        "Use a `button` or a link.",
        _tags("div|span|li", "role=|stopPropagation", r"(?:\bon:?|@|v-on:|\()click\b"),
    ),
    ("has a button with an icon and no name", "Give it an `aria-label`.", _silent_buttons),
    ("has a field whose only label is its placeholder", "Add a `label`.", _unlabelled_fields),
    ("does not name the page's language", "Set `lang`.", _tags("html", "lang")),
    ("has a frame with no title", "Set `title`.", _tags("iframe", _NAMED)),
    (
        "overrides the tab order",
        "Use 0 or -1, and order the markup itself.",
        _text("tabindex", r"""tabindex=["'{]?[1-9]\d*["'}]?"""),
    ),
    (
        "hides the focus outline",
        "Keep it, or style `:focus-visible`.",
        _text(
            "outline",
            r"outline(?::\s*(?:none|0)\b|-none\b)",
            unless=r"focus-visible|focus:(?:ring|border|shadow)|box-shadow",
        ),
    ),
    (
        "stops zooming",
        "Leave the viewport scalable.",
        _text("-scal", r"user-scalable\s*=\s*(?:no|0)|maximum-scale\s*=\s*1(?:\.0)?(?![.\d])"),
    ),
]
_TEMPLATE: list[tuple[str, str, Find]] = [
    (
        "has filler content",
        "Write the product's real words, or ask for them.",
        _text(
            "lorem feature company placeh picsum",
            r"lorem ipsum|(?<=>)\s*(?:feature (?:one|[1-3])|your company(?: name)?)\s*(?=<)"
            r"|via\.placeholder\.com|placehold\.(?:co|it)|picsum\.photos",
        ),
    ),
    (
        "has a link that leads nowhere",
        "Give it a real target, or use a `button`.",
        _text("href", r"""href=["'](?:#|javascript:void\(0\);?)["']"""),
    ),
    (
        "has the stock purple gradient",
        "Take colours from the product's own design.",
        _text(
            "from- #667eea",
            r"from-(?:purple|violet|indigo)-\d+ (?:via-\S+ )?to-(?:blue|pink|purple|indigo)-\d+"
            r"|from-blue-\d+ (?:via-\S+ )?to-(?:purple|violet)-\d+|#667eea[^;\n]{0,30}#764ba2",
        ),
    ),
]
CHECKS: list[Check] = [
    *(("front.accessibility", *check) for check in _ACCESSIBILITY),
    *(("front.template", *check) for check in _TEMPLATE),
]
