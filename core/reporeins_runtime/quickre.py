"""Regular expressions for a hook's path, where importing `re` and compiling cost 5 to 10 ms.

The engine, `_sre`, is built in and free to load. So the program that `re` compiles for it is kept
on disk, for that very interpreter, and handed to it directly from then on.
"""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern
    from typing import Any

MOST_KEPT = 1000
_patterns: dict[str, Pattern[str]] = {}
_programs: dict[str, bytes] = {}
_file = ""


def regex(pattern: str) -> Pattern[str]:
    """`re.compile`, for a pattern that holds no user's text. Flags go inline, as in `(?s)`."""
    if pattern not in _patterns:
        try:
            _patterns[pattern] = _sre.compile(*marshal.loads(_programs[pattern]))
        except (LookupError, EOFError, ValueError, TypeError, RuntimeError):
            _patterns[pattern] = _compile(pattern)
    return _patterns[pattern]


def keep_in(folder: str) -> None:
    """Use the programs in this folder, and add new ones to it."""
    global _file
    _file = os.path.join(folder, f"patterns-{sys.hexversion:x}-{_sre.MAGIC}")
    try:
        with open(_file, "rb") as file:
            _programs.update(marshal.loads(file.read()))
    except (OSError, EOFError, ValueError, TypeError):
        pass


def _compile(pattern: str) -> Pattern[str]:
    import re

    if not _file or len(_programs) >= MOST_KEPT:
        return re.compile(pattern)
    engine = _sre.compile

    def noting(text: str, flags: int, code: list[int], *rest: Any) -> Any:
        _programs[text] = marshal.dumps((text, int(flags), [*map(int, code)], *rest))
        return engine(text, flags, code, *rest)

    _sre.compile = noting
    try:
        compiled = re.compile(pattern)
    finally:
        _sre.compile = engine
    _save()
    return compiled


def _save() -> None:
    draft = f"{_file}.{os.getpid()}"
    try:
        with open(draft, "wb") as file:
            marshal.dump(_programs, file)
        os.replace(draft, _file)
    except OSError:
        pass  # a read-only checkout compiles every time
