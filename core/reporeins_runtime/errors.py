"""The one expected failure."""

from __future__ import annotations


class Refusal(Exception):
    """A mistake that the user can mend. It is shown without a traceback, and exits with 1."""

    def __init__(self, cause: str, file: str = "", line: int = 0, remedy: str = "") -> None:
        super().__init__(cause, file, line, remedy)
        self.cause = cause
        self.file = file
        self.line = line
        self.remedy = remedy

    def inside(self, file: str) -> Refusal:
        """The same refusal, from a caller that knows which file was being read."""
        return Refusal(self.cause, self.file or file, self.line, self.remedy)

    def as_data(self) -> dict[str, object]:
        """As a finding in JSON."""
        return {"file": self.file, "line": self.line, "message": self.cause, "remedy": self.remedy}

    def __str__(self) -> str:
        return located(self.cause, self.file, self.line, self.remedy)


def located(message: str, file: str = "", line: int = 0, remedy: str = "") -> str:
    """`file:line: message`, with the remedy on a line of its own."""
    place = f"{file}:{line}: " if file and line else f"{file}: " if file else ""
    return f"{place}{message}\n  {remedy}" if remedy else place + message


def described(error: Refusal | OSError) -> str:
    """A failure of the system in the same form as a refusal."""
    if isinstance(error, OSError) and error.strerror and error.filename:
        return located(error.strerror, str(error.filename), 0, "Mend the cause and run it again.")
    return str(error)


def did_you_mean(word: str, choices: list[str]) -> str:
    """A remedy that names the nearest choice, or else all of them."""
    import difflib

    near = difflib.get_close_matches(word.lower(), choices, n=1)
    if near:
        return f"Did you mean '{near[0]}'?"
    more = ", ..." if len(choices) > 30 else ""
    return f"Choose from: {', '.join(sorted(choices)[:30]) or 'nothing yet'}{more}."
