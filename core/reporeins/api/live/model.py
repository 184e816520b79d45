"""A model that follows a script and records every request."""

import json
import re
import socket
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from http.server import BaseHTTPRequestHandler
from typing import Any

from attrs import evolve, frozen

from reporeins.api.live import wire
from reporeins.api.live.driver import Call
from reporeins.api.live.steps import Action, Delegate, Fail, Say, Step, When
from reporeins_runtime.tokens import count_tokens

Translate = Callable[[Action, Collection[str]], Sequence[Call]]
THREAD = re.compile(r"\[scripted thread (\d+)\]")
"""Ends a subagent's prompt, so that its requests can be told from its parent's."""


@frozen
class Request:
    """One request that a client sent."""

    id: str
    body: dict[str, Any]
    thread: int | None = None
    """0 for the main conversation, then one for each `Delegate`. None for titles and summaries."""
    step: Step | None = None
    """The step that answered it; None past the script's end."""

    @cached_property
    def text(self) -> str:
        """All that the model can read: instructions, tools and conversation."""
        fields = ("system", "instructions", "tools", "messages", "input")
        return "\n".join(wire.strings([self.body.get(field) for field in fields]))

    @property
    def tokens(self) -> int:
        return count_tokens(self.text)

    @property
    def tools(self) -> list[str]:
        holders = [self.body, *wire.parts(self.body)]
        return [name for part in holders for name in wire.tool_names(part.get("tools") or [])]

    def output(self, call: str) -> str:
        """What the tool call with this id gave back."""
        found = [part for part in wire.parts(self.body) if wire.answered(part) == call]
        return "\n".join(wire.strings([p.get("content") or p.get("output") for p in found]))


class ScriptedModel:
    """Answers each request with the next step of its thread, and with "Done." after the last."""

    def __init__(self, script: Sequence[Step], translate: Translate) -> None:
        self.requests: list[Request] = []
        self._translate = translate
        self._threads: list[deque[Step | tuple[Step, Call]]] = [deque(script)]
        self._lock = threading.Lock()

    def reply(self, path: str, body: dict[str, Any]) -> tuple[int, str, str]:
        """The status, content type and body that answer a request."""
        with self._lock:
            request = Request(f"call_{len(self.requests):04}", body)
            thread = self._thread_of(request)
            step, content = (None, "Done.") if thread is None else self._next(thread, request)
            request = evolve(request, thread=thread, step=step)
            self.requests.append(request)
        if isinstance(step, Fail):
            kind = "rate_limit_error" if step.status == 429 else "api_error"
            error = {"type": kind, "message": f"scripted {kind} ({step.status})"}
            return step.status, "application/json", json.dumps({"type": "error", "error": error})
        used = count_tokens(json.dumps(content))
        answer = wire.Answer(request.id, content, body.get("model", ""), request.tokens, used)
        return 200, *wire.render(path, answer, bool(body.get("stream")))

    def _thread_of(self, request: Request) -> int | None:
        if not request.tools:
            return None
        asked = [
            [part.get(field) for field in ("text", "content", "encrypted_content")]
            for part in wire.parts(request.body)
            if part.get("role") != "assistant" and not wire.answered(part)
        ]
        named = map(int, THREAD.findall("\n".join(wire.strings(asked))))
        return max((thread for thread in named if thread < len(self._threads)), default=0)

    def _next(self, thread: int, request: Request) -> tuple[Step | None, Call | str]:
        queue = self._threads[thread]
        while queue:
            step = queue.popleft()
            match step:
                case tuple():
                    return step
                case Say():
                    return step, step.text
                case Fail():
                    queue.appendleft(step)
                    return step, ""
                case When():
                    branch = step.then if step.seen in request.text else step.otherwise
                    queue.extendleft(reversed(branch))
                case _:
                    calls = self._translate(self._started(step), request.tools)
                    queue.extendleft((step, call) for call in reversed(calls))
        return None, "Done."

    def _started(self, step: Action) -> Action:
        if not isinstance(step, Delegate):
            return step
        self._threads.append(deque(step.steps))
        return evolve(step, prompt=f"{step.prompt} [scripted thread {len(self._threads) - 1}]")

    @contextmanager
    def serving(self, listener: socket.socket) -> Iterator[None]:
        """Answer on a listening socket for the length of a `with` block."""
        stopped = threading.Event()

        def answer(connection: socket.socket) -> None:
            with connection, suppress(ConnectionError):
                _Handler(connection, ("", 0), self)  # type: ignore[arg-type]

        def accept() -> None:
            while not stopped.is_set():
                with suppress(TimeoutError, ConnectionError):
                    connection, _ = listener.accept()
                    threading.Thread(target=answer, args=[connection], daemon=True).start()

        listener.settimeout(0.02)
        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedModel  # type: ignore[assignment]
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        if path in wire.APIS:
            self._send(*self.server.reply(path, json.loads(sent)))
        else:
            self.do_GET()

    def do_GET(self) -> None:
        self._send(404, "application/json", "{}")

    do_CONNECT = do_HEAD = do_GET

    def _send(self, status: int, kind: str, text: str) -> None:
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        if status != 200:
            self.send_header("Retry-After", "0")
            self.send_header("X-Should-Retry", "false")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass
