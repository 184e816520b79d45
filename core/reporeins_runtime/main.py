"""What `.reporeins/run.py` does."""

from __future__ import annotations

import gc
import os
import sys

from . import quickjson, quickre
from .errors import Refusal, described, did_you_mean
from .event import KINDS
from .workspace import Workspace

PROGRAM = "python3 .reporeins/run.py"


def main(root: str, argv: list[str]) -> int:
    workspace = Workspace(root, vendored=True)
    if len(argv) == 3 and argv[0] == "hook" and argv[2] in KINDS:
        os._exit(_hook(workspace, argv[1], argv[2]))  # an orderly exit takes a millisecond or two
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        status = _command(workspace, argv)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os._exit(1)
    except (Refusal, OSError) as error:
        print(f"error: {described(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _hook(workspace: Workspace, harness: str, kind: str) -> int:
    gc.disable()  # the process is about to end
    quickre.keep_in(workspace.local("cache"))
    # Whatever a hook or its child prints must not end up in the reply.
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        from .dispatch import answer

        found = answer(workspace, harness, kind, sys.stdin.buffer.read())
        with reply:
            if found is not None:
                reply.write(quickjson.dumps(found).encode() + b"\n")
    except Exception as error:
        cause = f"the hooks for '{harness}' could not run ({error!r})"
        print(f"reporeins: {cause}. Run `reporeins compile --force`.", file=sys.stderr, flush=True)
        return 2 if kind == "before_tool" else 1  # to a client, 2 means "stop this call"
    return 0


def _command(workspace: Workspace, argv: list[str]) -> int:
    commands = workspace.manifest["commands"]
    name = " ".join(argv[:2])
    if name not in commands:
        name = argv[0] if argv else ""
    if name in commands:
        from .commands import run_command

        summary, target = commands[name]["summary"], commands[name]["target"]
        arguments = argv[len(name.split()) :]
        return run_command(f"{PROGRAM} {name}", summary, target, arguments, workspace)
    if name == "hook":
        print(f"usage: {PROGRAM} hook HARNESS {{{','.join(KINDS)}}} < payload", file=sys.stderr)
        return 2
    if kinds := [each for each in commands if each.startswith(f"{name} ")]:
        print(f"usage: {PROGRAM} {' | '.join(kinds)}", file=sys.stderr)
        return 2
    if name not in ("", "-h", "--help"):
        remedy = did_you_mean(name, list(commands))
        print(f"error: there is no command '{name}' here. {remedy}", file=sys.stderr)
        return 2
    print(f"usage: {PROGRAM} COMMAND [--help]\n")
    for name, command in commands.items():
        print(f"  {name:<12}{command['summary']}")
    return 0
