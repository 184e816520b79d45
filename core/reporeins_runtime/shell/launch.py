"""Follows a wrapper, a shell or an interpreter to what it runs."""

from __future__ import annotations

from .model import UNKNOWN, Call
from .options import Options
from .paths import folder, resolve
from .scope import Scope
from .wrappers import FOLLOWERS, INTERPRETERS, SHELLS, WRAPPERS, Wrapper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .walker import Walker

_BEFORE_VERB = (
    "-f --file -p --project-name --profile --env-file --project-directory -H --host --context -n "
    "--namespace --kubeconfig -C --directory --dir --cwd --prefix --project --filter -F -w"
)
_PACKAGE_RUNNERS = ("npx", "bunx", "pnpx", "npm", "pnpm", "yarn", "bun", "uvx", "uv", "pipx")
_BIN_RUNNERS = ("pnpm", "yarn", "bun", "npm")
_NO_BINS = ("install", "rm", "ln", "unlink", "patch", "env", "init", "format", "watch", "node")
"""Verbs of those package managers, and usual script names, that are not the programs so named."""
_MOST_MOUNTS = 50


def _mounts(options: Options) -> tuple[str, ...] | None:
    """Where a new container's volumes lie in it. None if it may reach more than those."""
    if options.has("--volumes-from", "--privileged", "--device", "--pid", "--rootfs"):
        return None
    volumes = options.values("-v", "--volume")
    places = [volume[volume.rfind(":/") + 1 :].partition(":")[0] for volume in volumes]
    if any(":/" not in volume for volume in volumes):
        return None
    for mount in options.values("--mount"):
        fields = dict(field.partition("=")[::2] for field in mount.split(","))
        places.append(fields.get("target") or fields.get("dst") or fields.get("destination", ""))
    hidden_flags = options.operands[:1] == [UNKNOWN]
    if hidden_flags or len(places) > _MOST_MOUNTS:
        return None
    known = all(place.startswith("/") and UNKNOWN not in place for place in places)
    return tuple(resolve(place, None) for place in places) if known else None


class Launch:
    def __init__(self, call: Call, walker: Walker) -> None:
        self.call = call
        self.args = call.argv[1:]
        self.walker = walker
        self.scope = Scope.under(call)
        walker.spend(len(call.env))

    def follow(self, name: str) -> Call | None:
        if name in SHELLS or name in ("source", "."):
            return self._shell()
        if name in FOLLOWERS:
            from . import starters

            inner: Call | None = getattr(starters, FOLLOWERS[name])(self)
            return inner
        if name in INTERPRETERS and (name != "bun" or self.args[:1] not in (["x"], ["run"])):
            from .interpreters import interpret

            return interpret(self, name)
        return self._wrapper() or self._written_script()

    def start(self, argv: list[str]) -> Call | None:
        return self.walker.run(self.scope.call(list(argv))) if argv else None

    def text(self, text: str | None, dialect: str = "posix") -> Call | None:
        return self.walker.run_text(text, self.scope, dialect) if text else None

    def _written_script(self) -> Call | None:
        text = self.walker.text_of(self.call.program, self.call)
        if not text or "/" not in self.call.program:
            return None
        first = text.partition("\n")[0]
        runner = first[2:].split() if first.startswith("#!") else ["sh"]
        return self.start([*runner, self.call.program, *self.args])

    def _shell(self) -> Call | None:
        args = ["-" + arg[1:] if arg in ("+o", "+e", "+x") else arg for arg in self.args]
        options = Options(args, "-o -O --rcfile", stop=True)
        words = options.operands
        if options.has("-n", "--version"):
            return None
        if options.has("-c"):
            self.scope.variables.update({"0": words[1:2], "@": words[2:]})
            return self.text(words[0] if words else None)
        if words and words[0] not in ("-", "/dev/stdin") and not options.has("-s"):
            self.scope.variables["@"] = words[1:]
            text = self.walker.text_of(words[0], self.call)
            return self.text(text) if text else self.start(words)
        return self._input()

    def _input(self) -> Call | None:
        self.scope.stdin = self.scope.upstream = None
        return self.text(self.call.stdin)

    def _wrapper(self) -> Call | None:
        key, args = self.call.argv[0], self.args
        while key not in WRAPPERS:
            options = Options(args, _BEFORE_VERB, stop=True)
            if not options.operands or key.count(" ") == 2:
                return self._package_bin() if self.call.argv[0] in _BIN_RUNNERS else None
            place = options.value("-C", "--directory", "--dir", "--cwd")
            self.scope.cwd = folder(place, self.scope.cwd) if place else self.scope.cwd
            key, args = f"{key} {options.operands[0]}", options.operands[1:]
        return self._unwrap(WRAPPERS[key], args)

    def _package_bin(self) -> Call | None:
        """`yarn prisma ...` runs the installed program where no script has that name."""
        words = Options(self.args, _BEFORE_VERB, stop=True).operands
        words = words[2:] if words[:1] == ["workspace"] else words
        if self.call.argv[0] == "npm" and (words[:1] != ["run"] or len(words) < 3):
            return None  # but a script that takes arguments is usually named after its program
        words = [word for word in words[words[:1] == ["run"] :] if word != "--"]
        return self.start(words) if words and words[0] not in _NO_BINS else None

    def _unwrap(self, wrapper: Wrapper, args: list[str]) -> Call | None:
        scope, name = self.scope, self.call.argv[0]
        options = Options(args[args[:1] == ["-"] :], wrapper.valued, stop=True)
        words = options.operands
        if wrapper.after:
            words = next((args[i + 1 :] for i, arg in enumerate(args) if arg in wrapper.after), [])
        elif wrapper.skip:
            later = Options(words[wrapper.skip :], wrapper.valued, stop=True)
            options.flags += later.flags
            words = later.operands
        if options.has(*wrapper.inert):
            return None
        if wrapper.remote:
            scope.remote, scope.cwd, scope.exported, scope.variables = True, None, {}, {}
            scope.mounts = _mounts(options) if wrapper.fresh else None
        place = options.value(*wrapper.chdir)
        scope.cwd = folder(place, scope.cwd) if place else scope.cwd
        text = options.value(*wrapper.text)
        if text or (wrapper.joins and words):
            return self.text(text or " ".join(words))
        if not words and name in ("ssh", "su", "sudo", "batch", "at"):
            return self._input()
        return self.start(self._command(options, words))

    def _command(self, options: Options, words: list[str]) -> list[str]:
        """The inner command, without the assignments before it or a version on its name."""
        count = next((i for i, word in enumerate(words) if "=" not in word[1:]), len(words))
        name = self.call.argv[0]
        if name in _PACKAGE_RUNNERS and words:
            bare = words[0][0:1] + words[0][1:].partition("@")[0].partition("==")[0]
            return [bare, *words[1:]]
        settings = options.values("-e", "--env") if self.scope.remote else []
        for word in (*settings, *words[:count]):
            variable, _, value = word.partition("=")
            self.walker.spend(len(self.scope.exported))
            self.scope.set(variable, [value], True)
        rest = words[count:]
        return options.values("--entrypoint") + rest[name == "dotenv" and rest[:1] == ["run"] :]
