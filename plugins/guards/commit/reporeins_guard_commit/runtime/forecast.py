"""Works out what a command line such as `git add -A && git commit` would commit."""

from __future__ import annotations

import os

from reporeins_runtime.programs import output
from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.options import Options
from reporeins_runtime.shell.paths import folder, resolve
from reporeins_runtime.shell.writers import GIT_VALUED

from .checks import PACKAGE, check_files, check_subject
from .snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from reporeins_runtime.event import Event, Verdict
    from reporeins_runtime.shell.model import Call

_COMMIT_VALUED = (
    "-m -F -C -c -t --message --file --author --date --reuse-message --reedit-message --fixup "
    "--squash --template --cleanup --trailer --pathspec-from-file"
)
_UNSTAGES = ("reset", "restore", "rm")


def check_commits(event: Event) -> Iterator[Verdict]:
    """Only commits to this project's own repository are judged by its rules."""
    top = _top(event.workspace.root)
    settings, snapshot = event.workspace.settings(PACKAGE), Snapshot(top)
    earlier: set[Call] = set()
    for call in event.script.calls if top else ():
        earlier.add(call)
        cwd, name, args = _subcommand(call)
        if name not in ("add", "stage", "commit", *_UNSTAGES) or not cwd or _top(cwd) != top:
            continue
        options = Options(args, _COMMIT_VALUED if name == "commit" else "-s --source")
        if options.has("--dry-run", "--help", "-h"):
            continue
        _follow(snapshot, cwd, name, options)
        if name == "commit":
            snapshot.left_out |= _rewritten(event, earlier, top) & snapshot.from_disk
            subject = _subject(event, call, cwd, options)
            verdicts = check_files(snapshot, settings)
            for verdict in verdicts + check_subject(subject, top, settings, unsure="note"):
                verdict.command = call.text
                yield verdict
            snapshot = Snapshot(top)


def _top(start: str) -> str:
    return output(start, "git", "rev-parse", "--show-toplevel", check=False)


def _subcommand(call: Call) -> tuple[str | None, str, list[str]]:
    cwd, args = call.cwd, call.argv[1:]
    if call.argv[0] != "git" or call.remote:
        return None, "", []
    while args and args[0].startswith("-"):
        if args[0] == "-C" and args[1:]:
            cwd = folder(args[1], cwd)
        args = args[2 if args[0] in GIT_VALUED.split() else 1 :]
    return cwd if cwd and UNKNOWN not in cwd else None, "".join(args[:1]), args[1:]


def _follow(snapshot: Snapshot, cwd: str, name: str, options: Options) -> None:
    """Apply one git command to the snapshot."""
    named = [word for word in options.operands if UNKNOWN not in word]
    everything = [] if options.operands else [":/"]

    def listed(paths: list[str], *which: str) -> set[str]:
        command = ("git", "ls-files", "-z", "--full-name", *which, "--", *paths)
        return set(output(cwd, *command, check=False).split("\0")[:-1]) if paths else set()

    if name in _UNSTAGES:
        paths = [word for word in named if word != "HEAD"]
        if (name == "restore" and not options.has("-S", "--staged")) or options.has("--soft"):
            return
        snapshot.left_out |= listed(paths or [":/"], "-c", "-o", "--exclude-standard")
        return
    if name == "commit":
        taken = listed(everything if options.has("-a", "--all") else named, "-m")
        if named and not options.has("-i", "--include"):
            snapshot.uses_index = False
            snapshot.from_disk &= listed(named, "-o")
            taken = listed(named, "-c")
    else:
        untracked = ["-o"] if options.has("-f", "--force") else ["-o", "--exclude-standard"]
        which = ["-m"] if options.has("-u", "--update") else ["-m", *untracked]
        whole = options.has("-A", "--all", "-u", "--update")
        taken = listed(named or (everything if whole else []), *which)
        snapshot.left_out -= taken
    snapshot.from_disk |= taken


def _rewritten(event: Event, earlier: set[Call], top: str) -> set[str]:
    """Files that the command line changes first: what is on disk now says nothing about them."""
    changed = (e for e in event.script.effects if e.action in ("write", "edit", "delete", "move"))
    paths = (e.path for e in changed if e.call in earlier and UNKNOWN not in e.path)
    return {os.path.relpath(os.path.realpath(path), top).replace(os.sep, "/") for path in paths}


def _subject(event: Event, call: Call, cwd: str, options: Options) -> str:
    """Empty where only running the command would tell."""
    message, file = "".join(options.values("-m", "--message")[:1]), options.value("-F", "--file")
    if options.has("--fixup", "--squash"):
        return ""
    if file == "-":
        message = call.stdin or ""
    elif file:
        path = resolve(file, cwd)
        written = [e.content or "" for e in event.script.effects if e.path == path]
        message = written[0] if written else ""
        if not written and os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as stream:
                message = stream.read(1000)
    subject = message.strip().partition("\n")[0]
    return "" if UNKNOWN in subject else subject
