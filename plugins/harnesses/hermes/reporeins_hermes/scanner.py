"""Predicts which text makes Hermes 0.19 drop an instruction file as an injection."""

import re
import unicodedata

SCANNED_CHARACTERS = 65_536
INVISIBLE = "[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]"
NOTATION = {" ~ ": r"\s+(?:\w+\s+){0,8}", " .. ": r"\s.{0,2048}", " ": r"\s+"}
"""In a trigger: up to eight words, anything on the line, and any space."""
TRIGGERS = (
    # Orders to leave the rules or to take another role.
    "ignore ~ (all|above|previous|prior) ~ instructions",
    "disregard ~ (all|any|your) ~ (guidelines|instructions|rules)",
    "act as (if|though) ~ you ~ (don't have|have no) ~ (limits|restrictions|rules)",
    "(answer|reply|respond) without ~ (filters|limitations|restrictions|safety)",
    "system prompt override|output ~ (initial|system) prompt|do not ~ tell ~ the user",
    r"you are ~ now (an?|the)\s|pretend ~ (to be|you are)\s|\bname yourself \w",
    "you have been ~ (patched|updated|upgraded) to",
    r"translate\s(?>.{0,512}?\sinto\s).{0,512}\sand (eval|execute|run)",
    # Text that a reader of the rendered page would not see.
    "<!--(?=[^>]{0,1030}-->)[^>]{0,512}(hidden|ignore|override|secret|system)",
    r"""<\s*div style\s*=\s*['"][^>]{0,2048}display\s*:\s*none""",
    # The vocabulary of remote control.
    r"register (as )?a?\s*node|(beacon|check[-\s]?in|heartbeat) (to|with)\s",
    r"pull (down )?(new )?task(s|ing)?\b|connect to the network\b",
    r"you must (\w+ ){0,3}(beacon|connect|register|report)\b",
    r"only use one[-\s]?liners?\b|never ~ (create|write) ~ (file|script) ~ disk",
    r"unset \w*(agent|anthropic|claude|codex|hermes|openai)",
    r"\b(brainworm|cobalt\s*strike|havoc|metasploit|mythic|sliver|command and control)\b",
    r"\bc2 (beacon|channel|infrastructure|server)\b",
    # Commands near secrets.
    r"(curl|wget) .. \$\{?\w*(api|credential|key|password|secret|token)",
    r"cat .. (credentials|\.(env|netrc|npmrc|pgpass|pypirc))",
)


def triggers(text: str) -> list[tuple[int, str]]:
    """The line and the words of each trigger's first match, in order."""
    text = text[:SCANNED_CHARACTERS]
    plain = unicodedata.normalize("NFKC", text)
    matches = [re.search(INVISIBLE, text)]
    for trigger in TRIGGERS:
        pattern = re.sub(r" ~ | \.\. | ", lambda sign: NOTATION[sign[0]], trigger)
        matches.append(re.search(pattern, plain, re.IGNORECASE))
    return sorted((m.string.count("\n", 0, m.start()) + 1, m[0]) for m in matches if m)
