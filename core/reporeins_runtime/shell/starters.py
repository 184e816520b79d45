"""What programs with a syntax of their own go on to run. `wrappers.FOLLOWERS` names them."""

from __future__ import annotations

from .model import UNKNOWN, Call, Glob
from .options import Options
from .outputs import listed
from .paths import like, touches
from .writers import GIT_VALUED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .launch import Launch

_XARGS = "-I -J -n -P -L -d -E -s -a -j --max-args --max-procs --delimiter --arg-file --jobs"


def xargs(launch: Launch) -> Call | None:
    call = launch.call
    options = Options(launch.args, _XARGS, attached="-i", stop=True)
    words = options.operands
    if ":::" in words:
        words, items = words[: words.index(":::")], words[words.index(":::") + 1 :]
    elif call.stdin is not None:
        items = [Glob(word) if "*" in word else word for word in call.stdin.split()]
    else:
        items = (listed(call.upstream) if call.upstream else []) or [UNKNOWN]
    launch.scope.stdin = None
    mark = options.value("-I", "-J", "-i", "--replace")
    if call.argv[0] == "parallel":
        line = " ".join(words)
        line = line if "{}" in line else line + " {}"
        for item in items if words else ():
            launch.text(line.replace("{}", item))
        return None if words else launch.text(call.stdin or "\n".join(items))
    if mark is None:
        return launch.start((words or ["echo"]) + items)
    _for_each(launch, words, mark or "{}", items)
    return None


def _for_each(launch: Launch, words: list[str], mark: str, items: list[str]) -> None:
    effects = launch.walker.script.effects
    for item in items:
        launch.walker.spend(sum(len(word) + word.count(mark) * len(item) for word in words))
        first = len(effects)
        launch.start([like(item, w.replace(mark, item)) if mark in w else w for w in words])
        for effect in effects[first:]:  # also where a shell quoted the item
            effect.pattern |= isinstance(item, Glob) and "*" in effect.path


def find(launch: Launch) -> None:
    from .find import Find, as_find

    found = Find(as_find(launch.call.argv))
    if found.deletes:
        launch.walker.record(touches("delete", found.matches, launch.call, True))
    for command in found.commands:
        _for_each(launch, command, "{}", found.matches)


def git(launch: Launch) -> Call | None:
    """`git submodule foreach`, `git bisect run`, and a shell alias that `-c` defines."""
    args = launch.args
    outer = Options(args, GIT_VALUED, stop=True)
    for key, _, text in (setting.partition("=!") for setting in outer.values("-c")):
        if text and [key.removeprefix("alias.")] == outer.operands[:1]:
            launch.scope.variables["@"] = outer.operands[1:]
            return launch.text(text + ' "$@"')
    verb = "foreach" if "foreach" in args else "run"
    if verb not in args or {"submodule", "bisect"}.isdisjoint(args[: args.index(verb)]):
        return None
    return launch.text(" ".join(Options(args[args.index(verb) + 1 :], stop=True).operands))


def awk(launch: Launch) -> None:
    from .programs import Program

    for code in Options(launch.args, "-F -v -f -i").operands[:1]:
        Program(code, "node", launch, []).read()


def jar(launch: Launch) -> Call | None:
    """`java -jar bfg-1.14.jar` runs `bfg`."""
    options = Options(launch.args, "-jar -cp", stop=True, clusters=False)
    name, rest = options.value("-jar") or "", options.operands
    return launch.start([name.rpartition("/")[2].partition("-")[0].removesuffix(".jar"), *rest])


def prefixed(launch: Launch) -> Call | None:
    """`$SUDO rm x`: a first word that is unknown may be a wrapper, or nothing."""
    args = launch.args
    start = next((at for at, word in enumerate(args) if word != UNKNOWN), len(args))
    return launch.start(args[start:])


def windows_shell(launch: Launch) -> Call | None:
    from .cmdlets import command_line, process_line

    name = launch.call.argv[0]
    text = (process_line if name == "start-process" else command_line)(launch.call)
    return launch.text(text, "cmd" if name in ("cmd", "start-process") else "powershell")
