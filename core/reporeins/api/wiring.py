"""What harness plugins share in wiring a client's hooks to the runtime."""

import hashlib
import json
import os
import shlex
from pathlib import Path

from reporeins.api import Site
from reporeins.api.config import CONFIG_PATH
from reporeins.api.project import Build

LAUNCHER = ".reporeins/run.py"
GUARDED = "before_tool"
"""The one event at which a hook that cannot start must stop the client."""
CANNOT_START = (
    f"reporeins cannot start its hooks: Python 3.9+ is not on PATH, or {LAUNCHER} is missing. "
    "Install Python, or run reporeins compile."
)


def marker(harness: str, kind: str) -> str:
    """The text by which our entry is known among the user's."""
    return f"{LAUNCHER} hook {harness} {kind}"


def timeout(build: Build, kind: str) -> int:
    """Seconds to give the runtime. Its own deadlines must pass first: clients let a late call run.

    It seldom changes, because some clients ask for trust again when an entry does.
    """
    hooks = (hook for runtime in build.runtimes.values() for hook in runtime.hooks)
    needed = sum(hook.timeout for hook in hooks if hook.event == kind) + 10
    step = 600 if kind == "stop" else 120
    return step * (int(needed // step) + 1)


def posix(harness: str, kind: str, start: str = "", refusal: object = None) -> str:
    """The hook's command for `sh` and Git Bash, from any folder of the project.

    `start` names a variable that holds such a folder. `refusal` is the JSON that stops a call, for
    a client that does not show standard error. Outside a project it does nothing: wiring that git
    ignores outlives a switch to a branch without reporeins.
    """
    enter = f'cd "${{{start}:-.}}"; ' if start else ""
    return (
        f'{enter}d=$PWD; until [ -f "$d/{CONFIG_PATH}" ]; do [ "$d" ] || exit 0; '
        'd=${d%/*}; done; cd "$d/"; '
        f"for p in ${{WINDIR:+py python}} python3; do [ -f {LAUNCHER} ] && "
        f"command -v $p >/dev/null && exec $p -I -S {marker(harness, kind)}; done; "
        + _give_up(kind, refusal)
    )


def _give_up(kind: str, refusal: object) -> str:
    if kind != GUARDED:
        return "exit 0"
    answer = f"echo {shlex.quote(json.dumps(refusal))}; " if refusal else ""
    return f'{answer}echo "{CANNOT_START}" >&2; exit 2'


def powershell(harness: str, kind: str, refusal: object = None) -> str:
    """The same for PowerShell 5 and later."""
    give_up = "exit 0"
    if kind == GUARDED:
        answer = f"'{json.dumps(refusal)}'; " if refusal else ""
        give_up = f"{answer}[Console]::Error.WriteLine('{CANNOT_START}'); exit 2"
    return (
        f"$d = $PWD.Path; while (-not (Test-Path -LiteralPath ($d + '/{CONFIG_PATH}'))) "
        "{ $d = [IO.Path]::GetDirectoryName($d); if (-not $d) { exit 0 } }; "
        "$p = Get-Command py, python, python3 -CommandType Application -ErrorAction Ignore; "
        f"Set-Location -LiteralPath $d; if ($p -and (Test-Path {LAUNCHER})) "
        f"{{ & @($p)[0] -I -S {marker(harness, kind)}; exit $LASTEXITCODE }}; {give_up}"
    )


def user_command(root: Path, harness: str, kind: str, refusal: object = None) -> tuple[str, str]:
    """The command and marker for a hook in the user's home, which fires in all their projects.

    It names this project's launcher, so it never runs the code of another repository, and its
    failure stops calls in this project alone.
    """
    folder, tag = root.resolve().as_posix(), f"{_key(root)}-{kind}"
    if os.name == "nt":
        return f'py -X {tag} -I -S "{folder}/{LAUNCHER}" hook {harness} {kind}', tag
    script = (
        f'[ -f "$1/{CONFIG_PATH}" ] || exit 0; '
        f'python3 -I -S "$1"/{marker(harness, kind)} && exit 0; '
        'case "$(pwd -P)/" in "$1"/*) ;; *) exit 0;; esac; ' + _give_up(kind, refusal)
    )
    return shlex.join(["sh", "-c", script, tag, folder]), tag


def user_site(home: Path, root: Path) -> Site:
    """A client's folder in the user's home, with a ledger for this project alone."""
    return Site(home, home / "reporeins" / f"{_key(root)}.json")


def _key(root: Path) -> str:
    return "reporeins-" + hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:12]
