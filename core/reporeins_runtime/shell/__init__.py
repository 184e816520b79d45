"""Works out what a command line would run and touch, without running any of it."""

from __future__ import annotations

from .model import Script, TooDeep


def analyse(command: str, cwd: str, dialect: str = "posix") -> Script:
    """Never raises for any text: see `Script.unparsed` and `Script.too_deep`."""
    from .scope import Scope
    from .walker import Walker

    walker = Walker()
    command = command.encode(errors="replace").decode()  # no path can hold a lone surrogate
    try:
        walker.run_text(command.lstrip("\ufeff").replace("\r\n", "\n"), Scope(cwd), dialect)
    except (TooDeep, RecursionError):
        walker.script.too_deep = True
    return walker.script
