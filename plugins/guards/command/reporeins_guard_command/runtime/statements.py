"""Finds the destructive statements in what a database client, or a one-liner, is given."""

from __future__ import annotations

import os

from reporeins_runtime.quickre import regex
from reporeins_runtime.shell.places import in_temp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.shell.model import Call, Script

FILE_LIMIT = 1 << 20
NOISE = r"--[^\n]*|/\*.*?(?:\*/|\Z)|'[^']*(?:'|\Z)|\"[^\"]*(?:\"|\Z)"
OPENERS = r";|\$\w*\$|\\g\b|^\s*[\\.].*$|\b(?:begin|then|loop|go)\b(?=\s+(?:drop|truncate|delete))"
ALWAYS_TRUE = r"\bwhere\s(?:[^()]{0,200}\sor\s)?(?:true|1|1\s*=\s*1)\s*(?:$|returning\b)"

SQL = (
    ("DROP", r"drop\s+(?!temp|prepare)\w+\s+\S"),
    ("TRUNCATE", r"truncate\s+[^\s(]"),
    ("ALTER ... DROP", r"alter\s+table\b.*\bdrop\s+(?!constraint|default|not\b|index|key|foreign)"),
    ("DELETE without WHERE", r"(?:with\b.*[()]\s*)?delete\s+(?:from\s+)?\S(?!.*\bwhere\b)"),
    ("UPDATE without WHERE", r"update\s+(?!.*\bwhere\b).*\bset\s"),
    ("DETACH DELETE", r"match\s*\(\w+\)\s*detach\s+delete\b"),
)
MONGO = (
    ("drop", r"\.(?:drop|dropdatabase|dropallusers|dropindexes)\s*\("),
    ("a deletion with no filter", r"\.(?:deletemany|remove)\s*\(\s*(?:\{\s*\}\s*)?[,)]"),
    ("an update with no filter", r"\.updatemany\s*\(\s*\{\s*\}"),
)
REDIS = (("FLUSH", r"(?m)^[ \t]*flush_?(?:all|db)\b|call\(.flush"),)
CODE = (
    ("dropping every table", r"\.(?:drop_all|drop_database|dropdatabase|flushall|flushdb)\s*\("),
    ("deleting every row", r"\.objects\.all\(\)\.delete\(|::truncate\(|\.deletemany\((?:\{\})?\)"),
    ("deleting every row", r"(?<!\))\.(?:delete_all|destroy_all)\b"),
)
GENERATES = r"(?i)'(?:drop|truncate) "
EXECUTED = r"""\.(?:execute\w*|exec|query|raw|run|sql)\(\s*(?:text\()?f?["'`]+([^"`]{1,2000})"""


def in_query(call: Call, script: Script) -> str | None:
    """What an SQL client would run that loses data."""
    if _throwaway(call):
        return None
    own = f"{call.text} {call.stdin}"
    fed = call.upstream.text if call.upstream and call.upstream.argv[0] == call.argv[0] else ""
    if regex(GENERATES).search(own if "\\gexec" in own else fed):
        return "generated DROP or TRUNCATE"
    return next(filter(None, map(_sql, _inputs(call, script))), None)


def in_mongo(call: Call, script: Script) -> str | None:
    code = (
        regex(r"//[^\n]*|'[^'\n]*'|\"[^\"\n]*\"").sub("_", text) for text in _inputs(call, script)
    )
    return _search(MONGO, "\n".join(code))


def in_redis(call: Call, script: Script) -> str | None:
    scripts = [word for word in call.argv if "redis.call" in word]
    return _search(REDIS, "\n".join([call.stdin or "", *scripts]))


def in_code(call: Call, script: Script) -> str | None:
    """The same for a program's text that is given on the command line."""
    text = "\n".join([*call.argv[1:], call.stdin or ""])
    if ":memory:" in text or "/tmp/" in text:
        return None
    queries = (query.partition("')")[0] for query in regex(EXECUTED).findall(text))
    code = regex(r"'[^'\n]*'|\"[^\"\n]*\"|#[^\n]*").sub("_", text)
    return _search(CODE, code) or next(filter(None, map(_sql, queries)), None)


def _search(table: tuple[tuple[str, str], ...], text: str) -> str | None:
    text = text.lower()
    return next((name for name, pattern in table if regex(pattern).search(text)), None)


def _sql(text: str) -> str | None:
    text = text.lower()
    if not any(verb in text for verb in ("drop", "truncate", "delete", "update")):
        return None
    text = regex("(?s)" + NOISE).sub(lambda m: "_" if m[0][0] in "'\"" else " ", text)
    for part in regex("(?m)" + OPENERS).split(text):
        statement = regex(ALWAYS_TRUE).sub("", " ".join(part.split()))
        statement = statement.removeprefix("explain analyze ")
        for name, pattern in SQL:
            if regex(pattern).match(statement):
                return name
    return None


def _throwaway(call: Call) -> bool:
    """An embedded database that lives in memory or in the temp folder."""
    if call.argv[0] not in ("sqlite3", "sqlite", "duckdb"):
        return False
    first = next((word for word in call.argv[1:] if not word.startswith("-")), ":memory:")
    return first == ":memory:" or (os.path.isabs(first) and in_temp(first))


def _inputs(call: Call, script: Script) -> Iterator[str]:
    """Its arguments, its standard input, and the script files that either of them names."""
    words = [regex(r"^(?:--[\w-]+=|-[ceQq](?=\w+\s))").sub("", word) for word in call.argv[1:]]
    yield from words
    yield call.stdin or ""
    paths = [os.path.join(call.cwd, word) for word in words if call.cwd and not call.remote]
    readers = (call, call.upstream)
    paths += [e.path for e in script.effects if e.action == "read" and e.call in readers]
    for path in dict.fromkeys(paths):
        if path.endswith((".sql", ".cql", ".js")):
            yield from (e.content for e in script.effects if e.path == path and e.content)
            if os.path.isfile(path):
                with open(path, encoding="utf-8-sig", errors="replace") as file:
                    yield file.read(FILE_LIMIT)
