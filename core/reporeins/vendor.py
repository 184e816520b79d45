"""Copies the runtime into a project, with the manifest that tells it what to run."""

import ast
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from reporeins.api import Command, File, Hook, Output, Refusal
from reporeins.api.items import ProjectHook
from reporeins.api.project import Build
from reporeins.digests import unix
from reporeins.plugin_files import package_files
from reporeins.policy import compile_policy
from reporeins_runtime import globs, quickjson, scoped
from reporeins_runtime.errors import did_you_mean
from reporeins_runtime.event import KINDS
from reporeins_runtime.policy import OWN_RULES
from reporeins_runtime.workspace import CODECS, MANIFEST, MANIFEST_VERSION, RULES, RUNTIME

BASE = "reporeins_runtime"
TOUCHES = ("shell", "change", "read")
UNLINTED = b"# flake8: noqa\n# fmt: off\n"
"""Our code must not fail a project's own Ruff, Flake8 or Black, or be rewritten by them."""


def runtime_changes(
    build: Build, outputs: Mapping[str, Output], commands: Iterable[Command]
) -> list[File]:
    commands = sorted(commands)
    runtimes = build.runtimes.values()
    project_hooks = {hook.name: parse_hook(hook) for hook in build.source.of(ProjectHook)}
    rules = OWN_RULES | {k: v for runtime in runtimes for k, v in runtime.rules.items()}
    for name, module in project_hooks.items():
        rules |= dict.fromkeys(_rule_ids(module), f"From the project's hook {name}")
    delivery = _delivery(build, outputs)
    offers: dict[str, list[str]] = {}
    for runtime in runtimes:
        for topic, target in runtime.offers.items():
            offers.setdefault(topic, []).append(target)
    manifest = {
        "version": MANIFEST_VERSION,
        "commands": {c.name: {"summary": c.summary, "target": c.target} for c in commands},
        "delivery": delivery,
        "harnesses": sorted(outputs),
        "hooks": _hooks(build, project_hooks, bool(delivery)),
        "offers": offers,
        "policy": compile_policy(build, rules, _strings(project_hooks.values())),
        "settings": {r.package: dict(r.settings) for r in runtimes if r.settings},
    }
    packages = {r.package for r in runtimes} | {c.target.partition(".")[0] for c in commands}
    return [
        _copy(".reporeins/run.py", package_files("reporeins")["/launcher.py"]),
        File(".reporeins/.ignore", "# For Ruff and ripgrep.\n/run.py\n/runtime/\n"),
        _json_file(MANIFEST, manifest),
        _json_file(RULES, {"version": MANIFEST_VERSION, "rules": rules}),
        *(file for package in sorted({BASE, *packages}) for file in _runtime_files(package)),
        *(
            File(f"{RUNTIME}/hooks/{hook.name}.py", hook.body, hook.id)
            for hook in build.source.of(ProjectHook)
        ),
        *(
            File(f"{CODECS}/{name}.txt", f"{build.runtimes[name].package}\n")
            for name in outputs
            if name in build.runtimes
        ),
        *_scoped_rules(build, outputs),
    ]


def _json_file(path: str, value: object) -> File:
    return File(path, json.dumps(value, indent=1, sort_keys=True) + "\n")


def _copy(path: str, content: bytes) -> File:
    return File(path, (UNLINTED if path.endswith(".py") else b"") + unix(content))


def _runtime_files(package: str) -> Iterator[File]:
    files, folder = package_files(package), "/" if package == BASE else "/runtime/"
    if f"{folder}__init__.py" not in files:
        cause = f"the plugin package '{package}' has no runtime/__init__.py"
        raise Refusal(cause, remedy="Reinstall it, or report it to its authors.")
    for path, content in files.items():
        stem, _, suffix = path.rpartition("/")[2].rpartition(".")
        if path.startswith(folder) and stem[:1] not in ("", ".") and suffix not in ("pyc", "typed"):
            yield _copy(f"{RUNTIME}/{package}/{path[len(folder) :]}", content)


def _hooks(
    build: Build, project_hooks: Mapping[str, ast.Module], delivers: bool
) -> dict[str, list[dict[str, Any]]]:
    """By event, with the guards first, so that the others see their verdicts."""
    hooks = [Hook("before_tool", f"{BASE}.policy:check", ("shell", "change"), guard=True)]
    hooks += (hook for runtime in build.runtimes.values() for hook in runtime.hooks)
    hooks += (
        Hook(kind, f"{name}.py:{kind}", guard=kind == "before_tool")
        for name, module in project_hooks.items()
        for kind in KINDS
        if kind in _functions(module)
    )
    if delivers:
        hooks.append(Hook("after_tool", f"{BASE}.scoped:deliver", TOUCHES))
        hooks += (Hook(k, f"{BASE}.scoped:forget") for k in ("session_start", "before_compact"))
    hooks.append(Hook("session_start", f"{BASE}.scoped:begin"))
    found: dict[str, list[dict[str, Any]]] = {kind: [] for kind in KINDS}
    for hook in sorted(hooks, key=lambda hook: not hook.guard):
        if hook.event not in found:
            cause = f"the hook {hook.target} is for an unknown event, '{hook.event}'"
            raise Refusal(cause, remedy=did_you_mean(hook.event, list(KINDS)))
        found[hook.event].append({k: v for k, v in hook._asdict().items() if k != "event"})
    return found


def parse_hook(hook: ProjectHook) -> ast.Module:
    """Reads a project's hook without running it."""
    from difflib import get_close_matches

    try:
        module = ast.parse(hook.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = f"is not valid Python: {getattr(error, 'msg', error)}"
        raise Refusal(cause, hook.file, getattr(error, "lineno", 0) or 0) from None
    for node in module.body:
        if isinstance(node, ast.AsyncFunctionDef) and node.name in KINDS:
            raise Refusal(f"'{node.name}' cannot be async", hook.file, node.lineno, "Use `def`.")
        if isinstance(node, ast.FunctionDef) and node.name not in KINDS and node.name[0] != "_":
            near = get_close_matches(node.name.lower(), KINDS, cutoff=0.85)
            if near and node.name not in _names_used(module):
                cause = f"'{node.name}' is not an event"
                raise Refusal(cause, hook.file, node.lineno, f"Did you mean '{near[0]}'?")
    if not _functions(module) & set(KINDS):
        remedy = f"Define one of: {', '.join(KINDS)}."
        raise Refusal("has no function that is named after an event", hook.file, remedy=remedy)
    return module


def _functions(module: ast.Module) -> set[str]:
    return {node.name for node in module.body if isinstance(node, ast.FunctionDef)}


def _names_used(module: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}


def _rule_ids(module: ast.Module) -> list[str]:
    calls = (node for node in ast.walk(module) if isinstance(node, ast.Call))
    return _strings(
        argument
        for call in calls
        if ast.unparse(call.func).endswith("Verdict")
        for argument in (*call.args[1:2], *(k.value for k in call.keywords if k.arg == "rule"))
        if isinstance(argument, ast.Constant)
    )


def _strings(trees: Iterable[ast.AST]) -> list[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _delivery(build: Build, outputs: Mapping[str, Output]) -> dict[str, dict[str, object]]:
    """What the runtime must bring to each harness that would miss something."""
    found: dict[str, dict[str, object]] = {}
    for harness, output in outputs.items():
        rules = output.scoped_rules == "runtime" and bool(build.source.scoped_rules)
        if rules or output.nested_instructions != "native":
            found[harness] = {"rules": rules, "nested": output.nested_instructions}
    return found


def _scoped_rules(build: Build, outputs: Mapping[str, Output]) -> Iterator[File]:
    ways = {output.scoped_rules for output in outputs.values()}
    rules = build.source.scoped_rules
    if ways - {"native"}:
        yield from (File(scoped.rule_path(rule.name), rule.body, rule.id) for rule in rules)
    if "runtime" in ways and rules:
        rows = (
            quickjson.dumps([globs.clue(g), g, rule.name]) for rule in rules for g in rule.globs
        )
        lines = ",\n".join(rows)
        yield File(scoped.INDEX, f'{{"version": {MANIFEST_VERSION}, "globs": [\n{lines}\n]}}\n')
