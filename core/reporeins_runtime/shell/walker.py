"""Follows a parsed command line, and records each call and its effects."""

from __future__ import annotations

from .expand import Expander
from .files import effects_of
from .model import UNKNOWN, Call, Effect, Script, TooDeep
from .outputs import listed, printed
from .parser import parse
from .paths import program_name, resolve, touches
from .scope import Scope
from .syntax import MAX_DEPTH, Node, Part
from .wrappers import family, starts_another

FUEL = 4_000_000
"""Bounds all expansion. A character costs one, and a command `_STEP`."""
_STEP = 200
_DECLARES = ("export", "declare", "typeset", "local", "readonly")
_ACTIONS = {"<": "read", ">>": "append", "&>>": "append", "<>": "edit"}


class Walker:
    def __init__(self) -> None:
        self.script = Script()
        self.written: dict[str, str | None] = {}
        """The files that this command line has written so far, since it may go on to run one."""
        self._fuel = FUEL
        self._readers: dict[str, Call] = {}
        self._depth = 0

    def spend(self, fuel: int) -> None:
        self._fuel -= fuel
        if self._fuel < 0:
            raise TooDeep

    def run_text(self, text: str, scope: Scope, dialect: str = "posix") -> Call | None:
        self.spend(len(text))
        if dialect == "posix":
            node, rest = parse(text)
        else:
            from .windows import WindowsParser

            node, rest = WindowsParser(text, dialect == "cmd").parse()
        last = self.walk(node, scope)
        if rest:
            self.script.unparsed.append(rest)
        return last

    def fork(self, scope: Scope) -> Scope:
        self.spend(len(scope.variables))
        return scope.copy()

    def capture(self, node: Node, scope: Scope) -> list[str]:
        """What `$(...)` gives."""
        last = self.walk(node, self.fork(scope))
        if last is None or len(node.children) > 1:
            return [UNKNOWN]
        text = printed(last, self)
        return listed(last) or [UNKNOWN] if text is None else [text.rstrip("\n")]

    def walk(self, node: Node, scope: Scope) -> Call | None:
        """Gives the call whose output is the node's."""
        self._depth += 1
        if self._depth > 3 * MAX_DEPTH:
            raise TooDeep
        last = self._simple(node, scope) if node.kind == "simple" else self._compound(node, scope)
        self._depth -= 1
        return last

    def _compound(self, node: Node, scope: Scope) -> Call | None:
        self.spend(20)
        if not node.redirects:
            return self._children(node, scope)
        shell, before = scope.call([":"]), (scope.stdin, scope.upstream)
        outputs = self._redirect(node, shell, scope)
        scope.stdin = shell.stdin
        first = len(self.script.calls)
        last = self._children(node, scope)
        scope.stdin, scope.upstream = before
        texts = [printed(call, self) for call in self.script.calls[first:]]
        self._write(outputs, "".join(UNKNOWN if text is None else text for text in texts))
        return last

    def _children(self, node: Node, scope: Scope) -> Call | None:
        kind, last = node.kind, None
        values = Expander(self, scope).fields(node.words)
        if kind == "function":
            self.spend(len(scope.functions))
            scope.functions = {**scope.functions, node.name: node.children[0]}
        elif kind == "unparsed":
            self.script.unparsed.append(node.name)
        elif kind == "powershell":
            last = self.run_text(node.name, scope, kind)
        elif kind == "for":
            for value in values:
                scope.set(node.name, [value])
                self.walk(node.children[0], scope)
        elif kind == "pipe":
            for child in node.children:
                stage = self.fork(scope)
                if child is not node.children[0]:
                    stage.upstream, stage.stdin = last, printed(last, self) if last else None
                last = self.walk(child, stage)
        else:
            inner = scope if kind == "list" else self.fork(scope)
            for child in node.children:
                last = self.walk(child, inner)
            if kind == "maybe" and not (last and last.argv[0] in ("exit", "return", "continue")):
                scope.merge(inner)
        return last

    def _simple(self, node: Node, scope: Scope) -> Call | None:
        self.spend(_STEP // 2 + len(scope.exported))
        expander, words = Expander(self, scope), node.words
        count = next((i for i, word in enumerate(words) if not _assigns(word)), len(words))
        if count < len(words) and words[count][0].text in _DECLARES:
            argv = self._declare(words[count:], expander)
        else:
            argv = expander.fields(words[count:])
        call = scope.call(argv or [":"])
        if count:
            target = Expander(self, self.fork(scope)) if argv else expander
            for word in words[:count]:
                self._assign(word, target, bool(argv))
            call.env = target.scope.exported
        outputs = self._redirect(node, call, scope)
        last = self._invoke(call, scope) if argv else None
        if outputs:
            self._write(outputs, printed(last, self) if last else "")
        return last

    def _declare(self, words: list[list[Part]], expander: Expander) -> list[str]:
        argv: list[str] = []
        for word in words:
            export = argv[:1] == ["export"] or argv[1:2] == ["-x"]
            if _assigns(word):
                argv.append(self._assign(word, expander, export))
                continue
            for field in expander.fields([word]):
                name, equals, value = field.partition("=")
                values = [value] if equals else expander.scope.get(name)
                if argv and values:
                    expander.scope.set(name, values, export)
                argv.append(field)
        return argv

    def _assign(self, word: list[Part], expander: Expander, export: bool) -> str:
        name, _, start = word[0].text.partition("=")
        scope, array = expander.scope, word[-1].kind == "array"
        self.spend(len(scope.exported))
        if array:
            values = expander.fields(list(word[-1].words))
        else:
            values = [expander.joined([Part("text", start), *word[1:]])]
        if name.endswith("+"):
            name = name[:-1]
            before = scope.get(name) or []
            values = before + values if array else ["".join(before + values)]
            self.spend(sum(map(len, values)))
        scope.set(name, values, export)
        return f"{name}={' '.join(values)}"

    def _redirect(self, node: Node, call: Call, scope: Scope) -> list[Effect]:
        """Sets the call's input, and gives the files that take its output."""
        outputs: list[Effect] = []
        for redirect in node.redirects:
            operator, expander = redirect.operator, Expander(self, scope)
            if operator.startswith("<<"):
                call.stdin = expander.joined(redirect.target) + "\n" * (operator == "<<<")
                continue
            names = expander.fields([redirect.target])
            if operator.endswith("&") and "".join(names).rstrip("-").isdigit():
                continue
            effects = touches(_ACTIONS.get(operator, "write"), names, call)
            if operator == "<" and effects:
                call.stdin = self.written.get(effects[0].path)
            if operator[0] == "<" or redirect.descriptor not in ("", "1"):
                self.record(effects)
            else:
                outputs += effects
        return outputs

    def _write(self, outputs: list[Effect], text: str | None) -> None:
        for effect in outputs:
            effect.content = "" if text is None and self._feeds_itself(effect) else text
        self.record(outputs)

    def _feeds_itself(self, output: Effect) -> bool:
        """`sort a > a`: the shell empties the file before the pipeline reads it."""
        reader = self._readers.get(output.path) if output.action == "write" else None
        call: Call | None = output.call
        while reader and call and call is not reader:
            self.spend(1)
            call = call.upstream
        return reader is not None and call is reader

    def record(self, effects: list[Effect]) -> None:
        for effect in effects:
            self.spend(len(effect.path) // 4)
            self.script.effects.append(effect)
            if effect.action == "read":
                self._readers[effect.path] = effect.call
            elif effect.action == "write":
                self.written[effect.path] = effect.content
            elif effect.action == "append" and effect.content:
                text = (self.written.get(effect.path) or "") + effect.content
                self.spend(len(text) // 100)
                self.written[effect.path] = text

    def text_of(self, word: str, call: Call) -> str | None:
        """What this command line wrote to that file."""
        if word == "/dev/null":
            return ""
        return self.written.get(resolve(word, call.cwd)) if self.written else None

    def _invoke(self, call: Call, scope: Scope) -> Call | None:
        """Run a function, a builtin that changes the scope, or a program."""
        name, args = call.argv[0], call.argv[1:]
        if name in scope.functions:
            inner = self.fork(scope)
            inner.variables["@"], inner.stdin = args, call.stdin
            last = self.walk(scope.functions[name], inner)
            inner.variables["@"] = scope.variables.get("@", [UNKNOWN])
            scope.cwd, scope.variables = inner.cwd, inner.variables
            return last
        operands = [arg for arg in args if arg == "-" or not arg.startswith("-")]
        if name in ("cd", "pushd", "popd"):
            scope.change_folder(name, operands[0] if operands else None)
        elif name in ("read", "mapfile", "readarray", "unset"):
            lines = listed(call.upstream) if call.upstream and len(operands) == 1 else []
            for operand in operands:
                scope.variables[operand] = lines if len(lines) == 1 else [UNKNOWN]
        elif name == "shift" and "@" in scope.variables:
            scope.variables["@"] = scope.variables["@"][1:]
        elif name == "set" and args[:1] == ["--"]:
            scope.variables["@"] = args[1:]
        elif name == "trap" and len(operands) > 1:
            self.run_text(operands[0], self.fork(scope))
        elif name == "alias":
            self._alias(operands, scope)
        elif name in ("eval", "invoke-expression"):
            self.script.calls.append(call)
            dialect = "posix" if name == "eval" else "powershell"
            return self.run_text(" ".join(args) or call.stdin or "", scope, dialect)
        return self.run(call)

    def _alias(self, definitions: list[str], scope: Scope) -> None:
        for name, _, text in (word.partition("=") for word in definitions):
            self.spend(len(text) + len(scope.functions))
            if text and name not in text.split():
                scope.functions = {**scope.functions, name: parse(text + ' "$@"')[0]}

    def run(self, call: Call) -> Call:
        """Record a program and whatever it starts. Gives the call whose output is seen."""
        self.spend(_STEP // 2 + 4 * len(call.argv))
        if len(call.wrappers) > MAX_DEPTH:
            raise TooDeep
        call.argv[0] = program_name(call.program)
        self.script.calls.append(call)
        self.record(effects_of(call))
        kind = family(call.argv[0])
        if not starts_another(call, kind, bool(self.written)):
            return call
        from .launch import Launch

        return Launch(call, self).follow(kind) or call


def _assigns(word: list[Part]) -> bool:
    if word[0].kind != "text" or word[0].quoted or "=" not in word[0].text:
        return False
    return word[0].text.partition("=")[0].rstrip("+").partition("[")[0].isidentifier()
