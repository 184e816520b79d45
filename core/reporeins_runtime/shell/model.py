"""What a command line would do, as guards see it."""

from __future__ import annotations

UNKNOWN = "\0"
"""Stands in a word for a part that only running it would tell: `rm $X/a` has `UNKNOWN + "/a"`."""


class Glob(str):
    """A word that stands for the paths that it matches. `**` is any depth, as `find` searches."""


class TooDeep(Exception):
    """Ends the analysis, which then reports `Script.too_deep`."""


class Call:
    """One program that would run, with wrappers peeled off and literal variables filled in.

    `sudo env A=1 /bin/rm -rf x` gives one call for each wrapper, then one with `argv` of
    `["rm", "-rf", "x"]` and `wrappers` of `("sudo", "env")`.
    """

    def __init__(
        self,
        argv: list[str],
        cwd: str | None,
        env: dict[str, str] | None = None,
        stdin: str | None = None,
        upstream: Call | None = None,
        wrappers: tuple[str, ...] = (),
        remote: bool = False,
    ) -> None:
        self.argv = argv
        """Unquoted words. The first is the program's bare name: lower case, no `.exe`."""
        self.cwd = cwd
        """Absolute, after any `cd`; None where that cannot be known."""
        self.env = env or {}
        """Variables that the command line itself sets for this call."""
        self.stdin = stdin
        """Its input where that is literal: a heredoc, a here-string, or a piped `echo`."""
        self.upstream = upstream
        """The call that pipes into it."""
        self.wrappers = wrappers
        self.remote = remote
        """Runs on another machine or in a container, so its paths are not this disk's."""
        self.mounts: tuple[str, ...] | None = None
        """In a container started for it: the only folders there that hold anything lasting."""
        self.program = argv[0] if argv else ""
        """The first word as it was written, with its folder."""

    @property
    def text(self) -> str:
        """For messages and for policy's command patterns."""
        return " ".join(self.argv).replace(UNKNOWN, "...")


class Effect:
    """One thing that a call would do to a path."""

    def __init__(
        self,
        action: str,
        path: str,
        call: Call,
        *,
        recursive: bool = False,
        pattern: bool = False,
        content: str | None = None,
        source: str | None = None,
    ) -> None:
        self.action = action
        """`read`, `write` (replaces), `append`, `edit` (in place), `create` (touch, mkdir),
        `delete`, `move` (away from here), `mode` (chmod, chown) or `untrack` (from git alone)."""
        self.path = path
        """Absolute and normalised as far as it is known; it may hold `UNKNOWN`."""
        self.call = call
        self.recursive = recursive
        self.pattern = pattern
        """`path` is a glob, from unquoted wildcards or from `find`'s filters."""
        self.content = content
        """The literal text written, or the script of an in-place edit, where it is known."""
        self.source = source
        """The path that a copy, a move or a link brings here."""


class Script:
    """Everything that one command line would run and touch, in order."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.effects: list[Effect] = []
        self.unparsed: list[str] = []
        """Text that would be run but could not be understood."""
        self.too_deep = False
        """Nesting or expansion went past the limit, so the lists above are incomplete."""
