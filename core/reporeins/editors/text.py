"""Bytes as text and back with nothing lost, and positions in that text."""

import codecs

from reporeins_runtime.errors import Refusal


def decode(content: bytes, path: str) -> tuple[bytes, str]:
    """The byte order mark, if any, and the text after it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:4]:
        raise Refusal("the file is UTF-16, which clients do not read", path, 1, "Save it as UTF-8.")
    bom = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    return bom, content[len(bom) :].decode("utf-8", "surrogateescape")


def encode(bom: bytes, text: str) -> bytes:
    return bom + text.encode("utf-8", "surrogateescape")


def newline_of(text: str) -> str:
    """The line ending that most lines have."""
    # After a stray CR, a bare LF would read as one CRLF and take the CR with it on removal.
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") or text.endswith("\r") else "\n"


def chomp(text: str) -> str:
    """`text` without one final line ending."""
    return text[:-2] if text.endswith("\r\n") else text.removesuffix("\n")


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def next_line(text: str, position: int) -> int:
    return text.find("\n", position) + 1 or len(text)


def line_number(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def indent_at(text: str, position: int) -> str:
    """The indentation of the line that holds `position`."""
    line = text[line_start(text, position) : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def starts_line(text: str, position: int) -> bool:
    return not text[line_start(text, position) : position].strip(" \t")
