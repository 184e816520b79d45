"""What the guards over shell commands and file changes have in common."""

from __future__ import annotations

from .event import Verdict
from .quickre import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from .event import Event
    from .shell.model import Call

GUESSED_WORDS = 24


class Rulebook:
    """A guard's rules: for each id, its default action, the harm, and what to do instead."""

    def __init__(self, rules: dict[str, tuple[str, str, str]]) -> None:
        self.rules = rules

    @property
    def summaries(self) -> dict[str, str]:
        return {rule: f"A call that {harm}" for rule, (_, harm, _) in self.rules.items()}

    def verdict(self, rule: str, subject: str, call: Call | None = None, path: str = "") -> Verdict:
        action, harm, instead = self.rules[rule]
        command = call.text if call else ""
        return Verdict(action, rule, f"{subject} {harm}.", instead, path=path, command=command)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def calls_of(event: Event, programs: Container[str]) -> Iterator[Call]:
    """The calls of these programs, with those that unparsed text seems to hold."""
    yield from (call for call in event.script.calls if call.argv and call.argv[0] in programs)
    yield from guessed_calls(event, programs)


def guessed_calls(event: Event, programs: Container[str]) -> Iterator[Call]:
    """A rough reading of unparsed text: each of these programs, with the words that follow it."""
    for text in event.script.unparsed:
        from .shell.model import Call

        for piece in regex(r"[;&|\n`()]").split(text):
            words = regex(r"""[^\s"',\[\]]+""").findall(piece)
            for index, word in enumerate(words):
                name = word.rpartition("/")[2].lower()
                if name in programs:
                    call = Call([name, *words[index + 1 : index + GUESSED_WORDS]], event.cwd)
                    call.program = word
                    yield call


def own_words(call: Call) -> list[str] | None:
    """The call as `["reporeins", ...]`, if it runs the installed CLI or the vendored `run.py`."""
    if call.argv[0] == "run.py":
        path = f"{call.cwd}/{call.program}".replace("\\", "/").replace("/./", "/")
        return ["reporeins", *call.argv[1:]] if path.endswith("/.reporeins/run.py") else None
    return call.argv if call.argv[0] == "reporeins" else None


def own_calls(event: Event, command: str) -> Iterator[tuple[Call, list[str]]]:
    """Each call of one of our commands, with what follows the command's name."""
    for call in event.script.calls:
        words = own_words(call) if command in call.argv else None
        if words and words[1:2] == [command]:
            yield call, words[2:]


def ask_git(folder: str, *args: str) -> str | None:
    """What git prints, or None where it fails. It starts a process, so ask only on a rare path."""
    from .spawn import stdout_of

    output = stdout_of(["git", "--no-optional-locks", "--literal-pathspecs", "-C", folder, *args])
    return None if output is None else output.decode("utf-8", "surrogateescape")
