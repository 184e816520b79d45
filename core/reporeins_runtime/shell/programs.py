"""The commands that an inline program runs and the files that it touches."""

from __future__ import annotations

from ..quickre import regex
from .expressions import Expressions, Value
from .model import UNKNOWN, Effect
from .paths import folder, touches
from .values import ENVIRONMENTS, HOME, computed
from .writers import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .launch import Launch

_FUNCTIONS = {
    name: meaning
    for meaning, names in {
        "run": "system popen run call check_call check_output Popen getoutput getstatusoutput exec "
        "execSync execFile execFileSync spawn spawnSync shell_exec passthru capture2 capture3 qx "
        "execute execv execvp script",
        "wipe": "rmtree rm_rf rm_r remove_tree remove_dir remove_entry rimraf rimrafSync rmSync "
        "emptyDirSync removeSync remove_entry_secure",
        "delete": "remove unlink unlinkSync rm rm_f delete rmdir rmdirSync removedirs",
        "write": "write_text write_bytes writeFile writeFileSync writeTextFile writeTextFileSync "
        "outputFileSync writeJsonSync createWriteStream file_put_contents write truncate",
        "append": "appendFile appendFileSync",
        "read": "read_text read_bytes readFile readFileSync file_get_contents read readlines",
        "create": "touch mkdir makedirs mkdirSync mkdir_p",
        "mode": "chmod chmodSync chown",
        "move": "move rename renameSync replace mv",
        "copy": "copy copy2 copyfile copytree copyFile copyFileSync cpSync cp cp_r",
        "open": "open openSync fopen input FileInput",
    }.items()
    for name in names.split()
}
# On any other object, `remove`, `run` and the like mean something else.
_MODULES = (
    "os subprocess shutil fs node:fs fs/promises node:fs/promises fs-extra promises child_process "
    "node:child_process File FileUtils Dir IO Kernel Open3 Path Deno Bun io codecs fileinput rimraf"
)
_OF_PATHS = ("unlink", "rmdir", "write_text", "write_bytes", "read_text", "read_bytes", "touch")
_DEFINITION = (
    r"\b(?:def|function) (\w+) ?\(\*?(\w+)"
    r"|\b(?:const|let) (\w+) ?= ?(?:async )?\(?(\w+)\b[^=\n]{0,80}=>"
)
_PARAMETER = "\1"
"""Surrounds a function's name, to stand for the first argument that it will be given."""


class Program(Expressions):
    def __init__(self, code: str, language: str, launch: Launch, args: list[str]) -> None:
        super().__init__(code, language)
        self.launch = launch
        self.args = args
        self.opened: dict[str, Effect] = {}
        self.helpers: dict[str, tuple[str, list[Value], dict[str, Value]]] = {}
        """The program's own functions that act on their first argument: how, and with what."""
        self._parameters = {a or c: b or d for a, b, c, d in regex(_DEFINITION).findall(code)}

    def _term(self) -> Value:
        name = self.tokens[-1]
        if name in self._parameters:  # its definition starts here
            self.variables[self._parameters.pop(name)] = Value(f"{_PARAMETER}{name}{_PARAMETER}")
        return super()._term()

    def spend(self, fuel: int) -> None:
        self.launch.walker.spend(fuel)

    def member(self, owner: Value, name: str) -> Value:
        if owner.name in ENVIRONMENTS:
            return Value(*self.launch.scope.get(name) or ())
        if owner.name == "argv" and name.isdecimal():
            return Value(*self.args[int(name[:9]) - 1 :][:1])
        if name == "parent" and owner.path:
            return Value(owner.text + "/..", path=True)
        if owner.name == "Dir" and name in HOME:
            return computed(self, owner, name, [])
        return Value(name=name)

    def apply(self, owner: Value, name: str, args: list[Value]) -> Value:
        plain = [arg for arg in args if not arg.name.endswith("=")]
        named = {arg.name[:-1]: arg for arg in args if arg.name.endswith("=")}
        plain = plain or [named[key] for key in ("path", "file", "args", "cmd") if key in named]
        plain = plain[name.startswith("execv") :]
        meaning = _FUNCTIONS.get(name, "")
        if name in ("exec", "eval") and self.language == "python" and plain and not owner.name:
            self.launch.start(["python", "-c", plain[0].text])
        if name in self.helpers and not owner.name:
            return self._help(name, plain)
        if owner.name == "git" and name != "Repo":  # GitPython's `repo.git.reset("--hard")`
            return self._act("run", [Value("git", name.replace("_", "-")), *plain], {})
        if owner.name == "file" and name == "write" and owner.text in self.opened:
            effect = self.opened[owner.text]
            effect.content = (effect.content or "") + (plain[0].text if plain else UNKNOWN)
            self.spend(len(effect.content) // 10)
        elif meaning and (owner.path or (name in _OF_PATHS and not self._is_module(owner, name))):
            return self._act(meaning, [owner, *plain], named)
        elif meaning and plain and self._is_module(owner, name):
            return self._act(meaning, plain, named)
        return computed(self, owner, name, plain)

    def _help(self, name: str, args: list[Value]) -> Value:
        meaning, (first, *rest), named = self.helpers[name]
        words = first.texts
        mark = f"{_PARAMETER}{name}{_PARAMETER}"
        given = [text for arg in args for text in arg.texts] or [UNKNOWN]
        self.spend(sum(len(word) + word.count(mark) * sum(map(len, given)) for word in words))
        filled = [t for w in words for t in (given if w == mark else [w.replace(mark, given[0])])]
        return self._act(meaning, [Value(*filled), *rest], named)

    def _is_module(self, owner: Value, name: str) -> bool:
        if owner.texts:
            return False
        if not owner.name:
            return not (self.language == "python" and name in ("exec", "input", "replace", "copy"))
        return owner.name in _MODULES.split() or name.endswith("Sync") or name == "rmtree"

    def _act(self, meaning: str, args: list[Value], named: dict[str, Value]) -> Value:
        scope, first = self.launch.scope, args[0]
        call = self.launch.call
        if scope.cwd != call.cwd:
            call = scope.call(call.argv)
        words = first.texts or [UNKNOWN]
        effects: list[Effect] = []
        waiting = next((word for word in words if _PARAMETER in word), "")
        if waiting:
            self.helpers[waiting.split(_PARAMETER)[1]] = (meaning, args, named)
        elif meaning == "run":
            self._run(args, named.get("cwd"))
        elif meaning in ("move", "copy"):
            if len(args) > 1:
                effects = transfer(call, words, args[1].text, meaning == "move", True)
        elif meaning == "open":
            action, words = self._opening(args, named)
            effects = touches(action, words, call)
            self.opened.update(zip(words, effects if action != "read" else ()))
        elif meaning in ("wipe", "delete"):
            everything = meaning == "wipe" or "{}" in named
            effects = touches("delete", words, call, everything)
        else:
            text = args[1].text if len(args) > 1 and meaning in ("write", "append") else UNKNOWN
            words = args[-1].texts if meaning == "mode" and self.language == "perl" else words
            effects = touches(meaning, words, call, content=None if text == UNKNOWN else text)
        self.launch.walker.record(effects)
        return Value(*words, name="file") if meaning == "open" else Value(name="result")

    def _opening(self, args: list[Value], named: dict[str, Value]) -> tuple[str, list[str]]:
        """What `open` would do, and to what."""
        if self.language == "perl":
            spec = "".join(arg.text for arg in args[1:] if arg.texts)
            mode = "a" if spec.startswith(">>") else "w" if spec.startswith(">") else "r"
            words = [spec.lstrip("<>+ ")]
        else:
            mode = named.get("mode", args[1] if len(args) > 1 else Value("r")).text
            words = args[0].texts or [UNKNOWN]
        if "inplace" in named or mode.startswith("r+"):
            return "edit", words
        return {"w": "write", "x": "write", "a": "append"}.get(mode[:1], "read"), words

    def _run(self, args: list[Value], place: Value | None) -> None:
        launch = self.launch
        scope = launch.walker.fork(launch.scope)
        if place:
            scope.cwd = folder(place.text, scope.cwd)
        words = [text for arg in args for text in arg.texts] if args[0].texts else [UNKNOWN]
        if args[0].rows:
            for row in args[0].rows:
                launch.walker.run(scope.call(list(row)))
        elif len(words) == 1 or " " in words[0]:
            for text in args[0].texts or words:
                launch.walker.run_text(text, scope)
        else:
            launch.walker.run(scope.call(words))
