"""What no text from a model may bring into the source."""

import re

from reporeins.api import Refusal
from reporeins.api.hidden import hidden_characters
from reporeins_runtime import secrets

HAZARDS = {
    r"<!--|-->": "an HTML comment, which a reader may not see",
    r"(?<![\w`])@(~|\\?/|[\w./\\-]*\.[./\\]|\.\w)": "an @ path, which a client would load",
    r"(^|\s)!`|```!": "a command that a client would run",
    r"^(<{7}|>{7}|\|{7})( |$)": "a conflict marker",
    r"[\r\f\ud800-\udfff]": "a control character",
}


def screen(text: str) -> None:
    for _, name in hidden_characters(f" {text}"):
        raise Refusal(f"has a hidden character, {name}")
    for secret in secrets.find(text):
        raise Refusal(f"has {secret.kind}")
    for pattern, hazard in HAZARDS.items():
        if re.search(pattern, text, re.MULTILINE):
            raise Refusal(f"has {hazard}")
