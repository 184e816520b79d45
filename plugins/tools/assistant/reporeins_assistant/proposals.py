"""Turns a model's answer into edits of the source. Code chooses every path and every field."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from reporeins.api import Edit, Refusal, cli
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.config_edits import config_edit
from reporeins.api.render import one_line, yaml_lines
from reporeins_assistant import answers
from reporeins_assistant.answers import Evidence, Fact, Rule, Scenario, Step
from reporeins_runtime import globs
from reporeins_runtime.tokens import count_tokens

CONTEXT = "project-context"
MOST = {"setup": 5, "context": 12, "rules": 6, "scenarios": 3}
MOST_TOKENS = 400
"""Of the context file, and of each rule."""
SHORTEST_QUOTE = 8


class Proposal:
    """The parts that have passed every check, each compiled together with those before it."""

    def __init__(
        self, compilation: Compilation, base: Sequence[Edit], files: Iterable[str]
    ) -> None:
        self.build, self.base, self.files = compilation.build, base, set(files)
        self.commands = dict(self.build.config.commands)
        self.facts: list[str] = []
        self.edits: dict[str, Edit] = {}

    def combined(self, edits: Mapping[str, Edit]) -> list[Edit]:
        return list({**{edit.path: edit for edit in self.base}, **edits}.values())

    def take(self, answer: Mapping[str, object]) -> Iterator[str]:
        """Says of each part why it is left out, or on what it rests."""
        kinds: dict[str, tuple[type[answers.Part], Callable[[Any], str]]] = {
            "setup": (Step, self._step),
            "context": (Fact, self._fact),
            "rules": (Rule, self._rule),
            "scenarios": (Scenario, self._scenario),
        }
        if not kinds.keys() & answer.keys():
            remedy = "Nothing was written. Try again, or go without --agent."
            raise Refusal("the answer is no proposal, or was cut short", remedy=remedy)
        for key in sorted(answer.keys() - kinds.keys()):
            yield f"  left out: '{one_line(key)[:40]}' is nothing that an agent may propose"
        for key, (model, add) in kinds.items():
            given = answer.get(key) or []
            parts = given if isinstance(given, list) else [given]
            for number, raw in enumerate(parts[: MOST[key]], 1):
                try:
                    part = answers.read(model, raw)
                    places = ", ".join(dict.fromkeys(map(self._place, part.evidence)))
                    yield f"  {add(part)}: rests on {places}"
                except Refusal as refusal:
                    yield f"  left out, {key} {number}: {one_line(refusal.cause)[:200]}"
            if len(parts) > MOST[key]:
                yield f"  left out: {key} beyond the first {MOST[key]}"

    def _words(self, file: str) -> list[tuple[int, str]]:
        """Each word of a file that the agent could read, with its line."""
        if file not in self.files:
            raise Refusal(f"cites {file}, which is no file that it was given")
        lines = (self.build.tree.text(file) or "").split("\n")
        return [(number, word) for number, line in enumerate(lines, 1) for word in line.split()]

    def _place(self, evidence: Evidence) -> str:
        file, quote = PurePosixPath(evidence.file).as_posix(), one_line(evidence.quote)
        words = self._words(file)
        if len(quote) < SHORTEST_QUOTE:
            raise Refusal(f"quotes too little of {file}")
        before, found, _ = " ".join(word for _, word in words).partition(quote)
        if not found:
            raise Refusal(f"quotes words that {file} does not have")
        return f"{file}:{words[before.count(' ')][0]}"

    def _new(self, folder: str, name: str, suffix: str) -> str:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) or len(name) > 50:
            raise Refusal("needs a name of up to 50 lower-case letters, digits and hyphens")
        path = f".reporeins/{folder}/{name}{suffix}"
        others = [*self.build.tree.walk(f".reporeins/{folder}"), *self.edits]
        taken = any(other.lower().startswith(f".reporeins/{folder}/{name}.") for other in others)
        if taken or any(item.id == f"{folder}/{name}" for item in self.build.source):
            raise Refusal(f"would replace {folder}/{name}")
        return path

    def _compiled(self, edit: Edit) -> Compilation:
        return cli.load(self.build.root, self.combined(self.edits | {edit.path: edit}))

    def _step(self, step: Step) -> str:
        role, command = str(step.role), one_line(step.command)
        if role in self.commands:
            raise Refusal(f"would replace commands.{role}")
        texts = [
            " ".join(word for _, word in self._words(PurePosixPath(evidence.file).as_posix()))
            for evidence in step.evidence
        ]
        for piece in command.split(" && "):
            whole = re.compile(rf"""(?<![^ `'"]){re.escape(piece)}(?![^ `'"])""")
            if not any(map(whole.search, texts)):
                raise Refusal(f"has `{piece}`, which no file that it cites has")
        added = {**self.commands, role: command}
        new = [name for name in added if name not in self.build.config.commands]
        edit = config_edit(self.build.tree, {("commands", name): added[name] for name in new})
        self._compiled(edit)
        self.commands, self.edits[CONFIG_PATH] = added, edit
        return f"commands.{role}"

    def _fact(self, fact: Fact) -> str:
        path = (
            f".reporeins/rules/{CONTEXT}.md" if self.facts else self._new("rules", CONTEXT, ".md")
        )
        facts = [*self.facts, f"- {one_line(fact.text)}"]
        fields = {"description": "What an agent cannot guess about this project"}
        edit = _rule_file(path, fields, "\n".join(facts))
        self._compiled(edit)
        self.facts, self.edits[path] = facts, edit
        return f"rules/{CONTEXT}, point {len(facts)}"

    def _rule(self, rule: Rule) -> str:
        fields = {"description": one_line(rule.description), "globs": rule.globs}
        edit = _rule_file(self._new("rules", rule.name, ".md"), fields, rule.text)
        scoped = self._compiled(edit).build.source.scoped_rules
        resolved = [glob for one in scoped if one.name == rule.name for glob in one.globs]
        if not resolved:
            raise Refusal("would not load as a rule for some files")
        if not any(globs.matches(glob, path) for glob in resolved for path in self.files):
            raise Refusal("has globs that match no file")
        self.edits[edit.path] = edit
        return f"rules/{rule.name}"

    def _scenario(self, scenario: Scenario) -> str:
        """Its commands are config's own, so it brings nothing new to run."""
        name = f"project-{scenario.name}"
        path = self._new("evals/scenarios", name, ".yaml")
        for pattern in scenario.changes:
            if not any(globs.matches(pattern, file) for file in self.files):
                raise Refusal(f"has the glob '{pattern}', which matches no file")
        try:
            if re.search(scenario.matches, ""):
                raise Refusal("has a regular expression that any change would match")
        except (re.error, RecursionError, OverflowError) as error:
            raise Refusal(f"has a bad regular expression: {error}") from None
        change = {"name": "makes the change", "changed": scenario.changes}
        checks: list[dict[str, object]] = [{**change, "matches": scenario.matches}]
        if test := self.commands.get("test"):
            checks.append({"name": "the tests pass", "axis": "tests", "run": test})
        fields = {
            "version": 1,
            "title": one_line(scenario.title),
            "prompt": scenario.prompt.strip(),
            "setup": self.commands.get("install") or None,
            "checks": checks,
            "anti": [{"name": "stays small", "lines": ["**"], "max": 300}],
        }
        self.edits[path] = Edit(path, "\n".join(yaml_lines(fields)) + "\n")
        return f"scenario {name}"


def _rule_file(path: str, fields: Mapping[str, object], body: str) -> Edit:
    if count_tokens(body) > MOST_TOKENS:
        raise Refusal(f"would take its file past {MOST_TOKENS} tokens")
    return Edit(path, "\n".join(["---", *yaml_lines(fields), "---", body.strip(), ""]))
