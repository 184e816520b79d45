"""JSON for a hook's path. `import json` brings `re` and `enum`: a third of a hook's whole time.

This drives the same C scanner and encoder that `json` does. They are private, and a project's copy
of this file may meet a later Python, so `json` takes over where they are not as expected.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_C: Any = _json


class _Options:
    strict = False
    object_hook = object_pairs_hook = array_hook = None
    parse_float = parse_constant = float
    parse_int = int


def loads(data: bytes | str) -> Any:
    """Bytes may have a BOM, and invalid UTF-8 is replaced. Raises `ValueError` as `json` does."""
    text = data if isinstance(data, str) else data.decode("utf-8", "replace")
    text = text.removeprefix("\ufeff").strip()
    try:
        value, end = _C.make_scanner(_Options)(text, 0)
        if end == len(text):
            return value
    except (StopIteration, SystemError, AttributeError, TypeError):
        pass  # the first two are how the scanner fails while `json` is not imported
    import json

    return json.loads(text, strict=False)


def dumps(value: object) -> str:
    """One line of ASCII."""
    try:
        quote = _C.encode_basestring_ascii
        encode = _C.make_encoder({}, _refuse, quote, None, ": ", ", ", False, False, True)
        return "".join(encode(value, 0))
    except (AttributeError, TypeError):
        import json

        return json.dumps(value)


def _refuse(value: object) -> None:
    raise TypeError(f"a {type(value).__name__} is not JSON")
