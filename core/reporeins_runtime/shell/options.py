"""Splits a program's arguments into flags and operands."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Options:
    """`Options(["-rf", "-t", "d", "--mode=1", "a"], "-t")` has four flags and the operand `a`.

    `valued` names the flags that take a value, and `attached` the short ones whose value is
    optional and joined on (`sed -i.bak`). With `stop`, the first operand ends the flags, as for a
    wrapper or a subcommand. Without `clusters`, `-name` is one flag, as in Go programs.
    """

    def __init__(
        self,
        args: Sequence[str],
        valued: str = "",
        *,
        attached: str = "",
        stop: bool = False,
        clusters: bool = True,
    ) -> None:
        self.flags: list[tuple[str, str]] = []
        """Each name with its dashes, and its value or an empty string."""
        self.operands: list[str] = []
        self.after_dashes: list[str] | None = None
        """Those operands that follow `--`; None where there is no `--`."""
        takes, joins = valued.split(), attached.split()
        words = iter(args)
        for word in words:
            if word == "--":
                self.after_dashes = list(words)
                self.operands += self.after_dashes
            elif len(word) < 2 or word[0] != "-":
                self.operands.append(word)
                if stop:
                    self.operands += words
            elif word[1] == "-" or not clusters or word in takes:
                name, equals, value = word.partition("=")
                self.flags.append(
                    (name, next(words, "") if name in takes and not equals else value)
                )
            else:
                for end, letter in enumerate(word[1:], 2):
                    name = "-" + letter
                    if name in takes or name in joins:
                        value = word[end:] or (next(words, "") if name in takes else "")
                        self.flags.append((name, value))
                        break
                    self.flags.append((name, ""))

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.flags)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.flags if name in names]

    def value(self, *names: str) -> str | None:
        """The last value given to any of these flags."""
        found = self.values(*names)
        return found[-1] if found else None
