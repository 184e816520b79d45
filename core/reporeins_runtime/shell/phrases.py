"""Matches a call against the rows of a table.

A row is written like the command that it stops:

    docker|podman compose down -v|--volumes !--help

`a|b` is either word, `*` any text within a word, and `...` any number of words. An option must
be present, anywhere in the call, and one after `!` must be absent. `--name=value` is also met by
`--name value`. A plain word after `!` must not be among the call's words. `$?` is a word that
only running the command would tell. A line that ends with `:` names programs for the indented rows
below it.

A word that follows an option may be its value, and so may be passed over. After one of the
options in `VALUED` it is a value for certain, and meets no word of a row.
"""

from __future__ import annotations

from ..globs import starred
from ..rulebook import word_set
from .model import UNKNOWN

HELP = frozenset(["--help", "-help", "-?", "/?", "--usage"])
REHEARSALS = word_set(
    "--dry-run --dryrun -dry-run -dryrun -ddryrun --dry --pretend --simulate --preview "
    "--preview-only --no-act --noop -whatif --what-if --generate-cli-skeleton"
)
NEGATIONS = ("false", "none", "0", "no", "$false")
VALUED = {
    program: flags
    for programs, flags in {
        "kubectl oc k": "-n --namespace --context --cluster --user --as -l --selector",
        "helm helmfile flux velero": "-n --namespace --kube-context --context",
        "docker podman docker-compose": "--context -p --project-name --profile",
        "npm": "--prefix -w --workspace",
        "pnpm yarn bun": "--filter -F -C --dir --cwd",
        "cargo": "-p --package",
        "make": "-C --directory -f --file",
        "gradle gradlew": "-p --project-dir -x --exclude-task",
        "mvn mvnw": "-pl --projects -P",
        "pulumi": "-s --stack -C --cwd",
        "aws cdk sam": "--profile",
        "gcloud firebase": "--project --configuration",
        "az": "-g --resource-group -n --name",
        "heroku fly flyctl": "-a --app",
        "redis-cli valkey-cli keydb-cli": "-h -a --user",
    }.items()
    for program in programs.split()
}
"""Options whose value is a name of the user's choice, which may be spelled like a verb."""


class Words:
    """A call's arguments, as options and operands."""

    def __init__(self, argv: list[str]) -> None:
        self.argv = argv
        self.operands: list[tuple[str, bool]] = []
        """Each in lower case, with whether it could be an option's value."""
        self.options: set[str] = set()
        """Each as `-name` and as `-name=value`; a cluster also gives its letters."""
        open_option, valued = "", VALUED.get(argv[0], "").split()
        for word in argv[1:]:
            if word.startswith("-") and len(word) > 1:
                open_option = self._add_option(word)
                continue
            if open_option:
                self.options.add(f"{open_option}={word.lower()}")
            if open_option not in valued:
                self.operands.append((word.lower(), bool(open_option) or word.startswith("+")))
            open_option = ""

    def _add_option(self, word: str) -> str:
        name, equals, value = word.replace(":$", "=$").partition("=")
        if name[1:].isalpha() and len(name) <= 5:
            self.options.update(f"-{letter}" for letter in name[1:])
        if name[1:2] == "X" and len(name) > 2:
            self.options.add(f"-X={name[2:].lower()}")
        name = name.lower() if len(name) > 2 else name
        if equals:
            self.options.add(f"{name}={value.lower()}")
        if value.lower() not in NEGATIONS:
            self.options.add(name)
        return "" if equals else name

    @property
    def rehearses(self) -> bool:
        """It asks for help or for a dry run."""
        if self.options & HELP or self.options & REHEARSALS:
            return True
        return len(self.argv) > 2 and (self.argv[-1] in ("-h", "help") or self.argv[1] == "help")

    def match(self, row: list[str]) -> str | None:
        """The row's words as the call has them, or None. `row` comes without its program."""
        phrase = [term for term in row if term[0] not in "-!"]
        found = self._phrase(phrase, 0, set())
        if found is None:
            return None
        for term in row:
            if term[0] == "!" and self._has(term[1:]):
                return None
            if term[0] == "-":
                found.append(self._has(term))
        return " ".join([self.argv[0], *found]).replace(UNKNOWN, "...") if all(found) else None

    def _has(self, term: str) -> str:
        words = sorted(self.options) if term[0] == "-" else [word for word, _ in self.operands]
        return next(filter(None, (fits(term, word) for word in words)), "")

    def _phrase(
        self, terms: list[str], start: int, tried: set[tuple[int, int]]
    ) -> list[str] | None:
        if not terms:
            return []
        anywhere = terms[0] == "..."
        term, *rest = terms[anywhere:]
        for index in range(start, len(self.operands)):
            if (len(terms), index) in tried:
                break
            tried.add((len(terms), index))
            word, skippable = self.operands[index]
            if fits(term, word):
                tail = self._phrase(rest, index + 1, tried)
                if tail is not None:
                    return [fits(term, word), *tail]
            if not (anywhere or skippable):
                break
        return None


def fits(term: str, word: str) -> str:
    """How to show the word if it meets the term, else nothing. Free text is not shown."""
    for choice in term.replace("$?", UNKNOWN).split("|"):
        if choice == word:
            return word
        if "*" in choice and starred(choice, word):
            return word if choice != "*" and len(word) < 40 and "/" not in word else "..."
    return ""


def rows_for(table: dict[str, str], program: str) -> list[tuple[str, list[str]]]:
    """A program's rows, each with its rule. An indented line goes on with the programs above it."""
    rows = []
    for rule, text in table.items():
        applies = False
        for line in filter(None, text.splitlines()):
            terms = line.split()
            if not line.startswith(" "):
                applies = program in terms.pop(0).removesuffix(":").split("|")
            if applies and not line.endswith(":"):
                rows.append((rule, terms))
    return rows


class Tables:
    """Tables to match many calls against. A program's rows are read once, when it first occurs."""

    def __init__(self, *tables: dict[str, str]) -> None:
        self._tables = tables
        self._rows: dict[str, list[tuple[str, list[str]]]] = {}

    def match(self, argv: list[str]) -> tuple[str, str] | None:
        """The rule of the first row that these words meet, and the phrase that met it."""
        program = argv[0]
        if program not in self._rows:
            self._rows[program] = [row for each in self._tables for row in rows_for(each, program)]
        words = Words(argv) if self._rows[program] else None
        if words is None or words.rehearses:
            return None
        found = ((rule, words.match(row)) for rule, row in self._rows[program])
        return next(((rule, phrase) for rule, phrase in found if phrase), None)
