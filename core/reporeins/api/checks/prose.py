"""What an item's Markdown leaves unfilled, and the files that it refers to."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from reporeins.api import Finding
from reporeins_runtime.markdown import prose

CODE = re.compile(r"`[^`]*`")
PLACEHOLDER = re.compile(
    r"^\W*+(?:\d+\. |\w+: [\"']?)?(?P<word>TODO|TBD|FIXME)\b(?! comments?\b)"
    r"|\{\{ ?[A-Z][A-Z_]{2,} ?\}\}|\[[A-Z]++(?:_[A-Z]++)++\](?![(\[:])"
    r"|[\[<](?i:placeholder|fill in|insert|your project)\b[^\]>]{0,60}[\]>](?![(\[])"
)
LINK = re.compile(r"\]\((?:<([^<>#]{1,300})|([^\s()#?]{1,300})(?=[\s)#?]))")
IMPORT = re.compile(r"(?<!\S)@([\w./-]{1,300}\.md)\b")
PATH = re.compile(r"`((?:[\w.-]++/)++[\w.-]+\.\w{1,5})`")
ELSEWHERE = re.compile(r"\w[\w+.-]*:|//|~|.*[$*{<]")
EXAMPLE = re.compile(r"(?i)\.\.\.|\b(foo|bar|xx+|yyyy|n{3,}|example|my|your|name|path)(\b|_)")
DOCUMENT = re.compile(r"\.reporeins/compiled/docs/[a-z0-9-]+\.md")


def unfilled(path: str, text: str) -> Iterator[Finding]:
    """What `new` and other templates leave to be filled in. Code is not looked at."""
    found = ((n, PLACEHOLDER.search(CODE.sub("code", line))) for n, line in prose(text))
    if left := [(number, match["word"] or match[0]) for number, match in found if match]:
        more = f", and {len(left) - 1} more" if left[1:] else ""
        message, remedy = f"has an unfilled placeholder: {left[0][1]}{more}", "Fill it in."
        yield Finding("source.placeholder", "warning", message, path, left[0][0], remedy)


def references(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each target with its line, and whether it is a link or an import, not a bare path."""
    for number, line in prose(text):
        plain = CODE.sub("code", line)
        links = [unquote(angled or bare) for angled, bare in LINK.findall(plain)]
        for target in (*links, *IMPORT.findall(plain)):
            if not ELSEWHERE.match(target) and target.isprintable() and re.search("[./]", target):
                yield number, target, True
        yield from (
            (number, path, False) for path in PATH.findall(line) if not EXAMPLE.search(path)
        )
