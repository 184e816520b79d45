"""Checks that a table's row cannot express."""

from __future__ import annotations

from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.options import Options
from reporeins_runtime.shell.phrases import Words
from reporeins_runtime.shell.wrappers import SHELLS, WRAPPERS

from .programs import FETCHERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.shell.model import Call, Script

LOCAL = ("localhost", "127.", "0.0.0.0", "[::1]", ":")
SEARCH_PORT = ":9200"


def http_delete(call: Call, script: Script) -> str | None:
    """A DELETE request to another machine, or to a search index on this one."""
    words = Words(call.argv)
    operands = [word for word, _ in words.operands]
    if any("/_delete_by_query" in word for word in operands):
        return "_delete_by_query"
    methods = {f"{name}=delete" for name in ("-X", "--request", "--method", "-method")}
    clustered = "-X" in words.options or call.argv[0] in ("http", "https", "xh")
    if not (words.options & methods or (clustered and "delete" in operands)):
        return None
    hosts = [word.rpartition("://")[2] for word in operands]
    local = any(host.startswith(LOCAL) and SEARCH_PORT not in host for host in hosts)
    return None if local else "DELETE"


def downloads_run(script: Script) -> Iterator[Call]:
    """The fetches in `curl URL | sh`, `sh -c "$(curl URL)"` and `bash <(curl URL)`."""
    fetch = None
    for call in script.calls:
        if fetch and call.argv[0] in (*SHELLS, "source", "eval", "invoke-expression"):
            options = Options(call.argv[1:], stop=True)
            first = options.operands[0] if options.operands and not options.has("-s") else "-"
            piped = call.upstream is fetch and first == "-"
            inline = first == UNKNOWN and (
                options.has("-c") or call.argv[0] not in (*SHELLS, "source")
            )
            if not options.has("-n") and (piped or inline or first == "/dev/fd/63"):
                yield fetch
        if call.argv[0] not in WRAPPERS:
            fetch = call if call.argv[0] in FETCHERS else None


def kill_all(call: Call, script: Script) -> str | None:
    """A signal to every process, or to the first."""
    last = call.argv[-1]
    everything = last == "1" or (last == "-1" and len(call.argv) > 2)
    return last if everything and call.argv[1] not in ("-0", "-l") else None
