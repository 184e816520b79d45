"""Tells a real credential's value from a placeholder, a reference or a name."""

from __future__ import annotations

from .quickre import regex

_STAND_INS = (
    "example sample dummy fake test mock your change replace placeholder redacted masked insert "
    "todo here invalid foobar deadbeef"
)
_FILLERS = "xxxxx 00000000 *** ... \u2026 123456 abcdef abc123 a1b2c3 qwerty"
# Pieces of the keys that vendors and standards print in their own documentation.
_DOCUMENTED = (
    "4eC39HqLyjWD",  # Stripe
    "BQokikJOvBiI",
    "16C7e42F292c",  # GitHub
    "OiIxMjM0NTY3ODkw",  # jwt.io
    "Eby8vdM02xNO",  # Azure's storage emulator
    "C2y6yDjf5/R+",  # and its Cosmos DB emulator
    "QWxhZGRpbjpv",  # RFC 7617
    "dXNlcjpwYXNz",  # "user:pass"
    "dXNlcm5hbWU6",  # "username:"
    "2YotnFZFEjr1",  # RFC 6749
    "tGzv3JOkF0XG",
    "czZCaGRSa3F0",
    "JBSWY3DPEHPK",  # the otpauth URI format
    "550e8400-e29b",  # the UUIDs of every tutorial
    "123e4567-e89b",
)
_MARKS = [form(word) for word in _STAND_INS.split() for form in (str, str.upper, str.title)]
_REFERENCE = (
    r"[$%!@<{\[(/~]\D|\.\.?/|.*(?:\$[{(]|\{\{|#\{|://)|[A-Z]+(?:_[A-Z0-9]+)+\Z"
    r"|(?:pk_|pub|arn:|sha\d|pbkdf2|ENC\[|ssh-|0x[0-9a-fA-F]{40}\Z|\$2)"
)
_PIECES = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_WORD = r"(?:[^aeiouy\d]{0,3}[aeiouy]{1,3}(?![aeiouy]))+[^aeiouy\d]{0,4}|[a-z]{14,}"
_IN_TYPE_NAMES = ("PrivateKey", "PublicKey", "SecretKey", "Token", "Credential")
_LEET = str.maketrans("013457@$", "oieastas")
_PLAIN_WORDS = "pass pwd secret admin root postgres mysql guest user hunter letmein wrong local dev"


def is_placeholder(value: str) -> bool:
    """Whether it stands in for a credential: `$TOKEN`, `<your key>`, `xxxxx`, a vendor's sample."""
    lower = value.lower()
    return (
        len(set(value)) < min(6, len(value) // 2)
        or any(filler in lower for filler in _FILLERS.split())
        or any(mark in value for mark in _MARKS)
        or any(piece in value for piece in _DOCUMENTED)
        or (value[0] in "$%<{" and not value[1:2].isdigit())
        or lower in ("password", "pass", "secret", "true", "false", "none", "null")
    )


def is_generated(value: str) -> bool:
    """Whether it looks drawn at random, unlike words, identifiers, paths and versions."""
    if len(value) < 16 or not value.isascii() or any(name in value for name in _IN_TYPE_NAMES):
        return False
    pieces = regex(_PIECES).findall(value[:200])
    spelt = sum(len(p) for p in pieces if len(p) > 2 and regex(_WORD).fullmatch(p.lower()[:30]))
    size = sum(map(len, pieces))
    mixed = len(pieces) > 3 and size > 4 * (len(value[:200]) - size) and not value.isdigit()
    is_one_run = regex(r"(?=.*\d)[A-Za-z0-9]+").fullmatch(value[:200])
    if not mixed or (size > 2.8 * len(pieces) and spelt > (0.7 if is_one_run else 0.55) * size):
        return False
    if spelt > 0.8 * size and any(mark in value for mark in "._-:"):
        return False
    is_base64 = len(value) >= 40 and regex(r"[A-Za-z0-9+/]+=*").fullmatch(value) and value[0] == "/"
    if regex(_REFERENCE).match(value) and not (is_base64 and len(pieces) > len(value[:200]) / 3):
        return False
    return any(map(str.isalpha, pieces)) and not is_placeholder(value)


def is_password(value: str) -> bool:
    """Whether it may be a real password, chosen by a person: mixed case, a digit, no stock word."""
    if len(value) < 10 or value in (value.lower(), value.upper()) or not regex(r"\d").search(value):
        return False
    plain = value.lower().translate(_LEET)
    is_code = regex(r"[A-Za-z_]\w*(?:\.\w+)+|[a-z]+\d*(?:[A-Z][a-z]+\d*)+").fullmatch(value)
    stock = len(value) < 20 and any(word in plain for word in _PLAIN_WORDS.split())
    stock = stock or "password" in plain or "secret" in plain
    return not (is_code or stock or regex(_REFERENCE).match(value) or is_placeholder(value))
