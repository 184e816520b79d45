"""What passes between the dispatcher and a harness's `runtime/codec.py`.

A codec has two functions:

`decode(kind, payload, workspace) -> Event | None` reads the client's JSON. None means that this
call is not ours to handle, as when another client runs this harness's hook file.

`encode(kind, payload, reply) -> dict | None` gives the JSON to print, or None for no output. The
process always exits with 0. A codec whose client can ask the human for this call also has
`can_ask(payload) -> bool`; otherwise every `ask` reaches it as `deny`.
"""

from __future__ import annotations


class Reply:
    """All hooks' verdicts on one event, as one answer."""

    def __init__(self, action: str = "", message: str = "", context: str = "") -> None:
        self.action = action
        """Empty, `ask`, `deny` or `resume`."""
        self.message = message
        """Why, what to do instead, and how a human overrides it."""
        self.context = context
        """Text for the model."""
