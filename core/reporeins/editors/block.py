"""Our marked lines in a text file.

Removal needs no record of what was there. One blank line always goes before an appended
block, and the block ends with a line ending only if the file did.
"""

import posixpath
import re
from typing import NamedTuple

from reporeins.editors.text import chomp, decode, encode, newline_of
from reporeins_runtime.errors import Refusal
from reporeins_runtime.markdown import is_markdown

# Hermes drops a file whose HTML comments say ignore, override, system, secret or hidden.
_NOTE = "(generated: edit the source in .reporeins/)"
_MARKER = re.compile(r" {0,3}(?:<!--|#) *reporeins:(begin|end)(?:\s|-->|$)")
_LOOKALIKE = re.compile(r"^( {0,3}(?:<!--|#) *reporeins)(\\*:(?:begin|end))", re.MULTILINE)
_FENCE = re.compile(r"[ \t]*(`{3,}(?!.*`)|~{3,})(.*)")
_SCRIPT_NAME = re.compile(r".*\.(?:ba|z)?sh|(?:pre|post|prepare|commit)-[a-z-]+")


class _Parts(NamedTuple):
    before: str
    inside: str
    after: str
    """From the line ending of the end marker on."""


def find(content: bytes, path: str) -> str | None:
    """The text between our markers, with LF endings and no outer blank lines."""
    parts = _split(decode(content, path)[1], path)
    if parts is None:
        return None
    inside = encode(b"", _tidy(parts.inside)).decode("utf-8", "replace")
    return _LOOKALIKE.sub(lambda match: match[1] + match[2].removeprefix("\\"), inside)


def put(content: bytes, path: str, text: str) -> bytes:
    """`content` with `text` as our block: in place, first in a script, or else last."""
    if find(content, path) == _tidy(text):
        return content
    bom, old = decode(content, path)
    newline = newline_of(old)
    block = _render(text, path).replace("\n", newline)
    if parts := _split(old, path):
        new = parts.before + block + parts.after
    elif not old or (_is_script(old, path) and not old.startswith("#!")):
        new = block + newline + old
    elif _is_script(old, path):
        shebang, ended, rest = old.partition("\n")
        new = f"{shebang}\n{block}{newline}{rest}" if ended else old + newline + block
    elif old.endswith("\n"):
        new = old + newline + block + newline
    else:
        new = old + newline + newline + block
    return encode(bom, new)


def remove(content: bytes, path: str) -> bytes:
    """`content` as it was before our block, with whatever the user has written since."""
    bom, old = decode(content, path)
    parts = _split(old, path)
    if parts is None:
        return content
    before = parts.before
    after = parts.after.partition("\n")[2]
    joins_paragraphs = is_markdown(path) and after.partition("\n")[0].strip()
    if chomp(before).endswith("\n") and not joins_paragraphs and not _is_script(old, path):
        before = chomp(before)
    return encode(bom, before + after if parts.after else chomp(before))


def _is_script(text: str, path: str) -> bool:
    named = _SCRIPT_NAME.fullmatch(posixpath.basename(path))
    return not is_markdown(path) and (text.startswith("#!") or bool(named))


def _tidy(text: str) -> str:
    lines = [line.rstrip("\r") for line in text.split("\n")]
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return "\n".join(lines[filled[0] : filled[-1] + 1]) if filled else ""


def _render(text: str, path: str) -> str:
    """The block. A line that looks like a marker gains a backslash, which `find` takes off."""
    body = _LOOKALIKE.sub(r"\1\\\2", _tidy(text))
    if is_markdown(path):
        return f"<!-- reporeins:begin {_NOTE} -->\n\n{body}\n\n<!-- reporeins:end -->"
    return f"# reporeins:begin {_NOTE}\n{body}\n# reporeins:end"


def _split(text: str, path: str) -> _Parts | None:
    if "reporeins:" not in text:
        return None
    lines = text.split("\n")
    markers = _markers(lines, is_markdown(path))
    if not markers:
        return None
    _check_balance(markers, path)
    begin, end = markers
    ending = "\r" if lines[end].endswith("\r") else ""
    return _Parts(
        "".join(line + "\n" for line in lines[:begin]),
        "\n".join(lines[begin + 1 : end]),
        "\n".join([ending, *lines[end + 1 :]]),
    )


def _markers(lines: list[str], markdown: bool) -> dict[int, str]:
    """`begin` or `end` by line index, leaving out those that a closed code fence quotes."""
    live: dict[int, str] = {}
    fenced: dict[int, str] = {}
    quoted: dict[int, str] = {}
    fence = last = ""
    for index, line in enumerate(lines):
        if (marker := _MARKER.match(line)) and line.lstrip().startswith("<") == markdown:
            if fence:
                fenced[index] = marker[1]
            else:
                live[index] = last = marker[1]
        elif markdown and last != "begin" and (edge := _FENCE.match(line)):
            if not fence:
                fence = edge[1]
            elif edge[1].startswith(fence) and not edge[2].strip():
                quoted.update(fenced)
                fence, fenced = "", {}
    live.update(fenced)
    if list(live.values()) == ["end"]:
        # The user left a fence open above the block, and a fence in our text closed it.
        above = [index for index in quoted if index < min(live)]
        if above and quoted[above[-1]] == "begin":
            return {above[-1]: "begin", **live}
    return live


def _check_balance(markers: dict[int, str], path: str) -> None:
    remedy = "Leave one begin marker with one end marker after it, or delete the whole block."
    for place, (index, kind) in enumerate(markers.items()):
        if kind == "end" and place != 1:
            raise Refusal("a reporeins:end marker has no begin marker", path, index + 1, remedy)
        if kind == "begin" and place != 0:
            raise Refusal("there is a second reporeins:begin marker", path, index + 1, remedy)
    if len(markers) == 1:
        raise Refusal("a reporeins:begin marker has no end marker", path, min(markers) + 1, remedy)
