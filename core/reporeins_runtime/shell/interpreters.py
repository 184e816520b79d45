"""Finds the program text in an interpreter's arguments."""

from __future__ import annotations

from .options import Options
from .paths import touches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .launch import Launch
    from .model import Call

# language: (flags that carry code, other flags with a value)
_FLAGS = {
    "python": ("-c", "-W -X"),
    "node": ("-e -p --eval --print", "-r --require --import --input-type"),
    "ruby": ("-e", "-r -I"),
    "perl": ("-e -E", ""),
    "php": ("-r", "-d -c"),
}
_LIKE_RUBY = ("lua", "rscript", "osascript")


def interpret(launch: Launch, name: str) -> Call | None:
    usual = "python" if name.startswith("py") else "ruby" if name in _LIKE_RUBY else "node"
    language = name if name in _FLAGS else usual
    inline, valued = _FLAGS[language]
    args, call = launch.args, launch.call
    if name == "deno" and args[:1] == ["eval"]:
        args = ["-e", args[-1]]
    if language == "python" and "-m" in args:
        before = Options(args[: args.index("-m")], f"{inline} {valued}")
        if not before.operands and not before.has(inline):
            return launch.start(args[args.index("-m") + 1 :])
    options = Options(args, f"{inline} {valued}", attached="-i -M -m", stop=True)
    code, words = "\n".join(options.values(*inline.split())), options.operands
    if not code:
        piped = words[:1] in ([], ["-"])
        code = (call.stdin if piped else launch.walker.text_of(words[0], call)) or ""
        launch.walker.record(touches("read", words[:1], call))
        if not code and not piped and name not in ("bun", "deno") and not options.has("--check"):
            return launch.start(words)
        words = words[1:]
    if code:
        from .programs import Program

        launch.walker.spend(4 * len(code))
        launch.scope.stdin = launch.scope.upstream = None
        Program(code, language, launch, words).read()
    return None
