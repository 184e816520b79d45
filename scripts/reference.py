"""Writes the reference pages from the code. Run it after changing a command or the API."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from reporeins.api.usage import Parameter, Usage, usage

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by scripts/reference.py. Change the code, and run that. -->"
COMMON = ("--dir", "--dry-run", "--json")
CLI_LEAD = """\
Every command works from any folder of a project. Exit status 0 is fine, 1 is findings or a refusal,
and 2 is wrong usage. A command marked *vendored* also runs in a clone with nothing installed, as
`python3 .reporeins/run.py COMMAND`.

| Common option | Meaning |
|---|---|
| `--dir DIR` | A folder inside the project |
| `--dry-run` | Show the change and write nothing |
| `--json` | Print JSON |"""
API_LEAD = """\
A plugin imports `reporeins.api` with its submodules, and `reporeins_runtime`. Its tests import
`reporeins.testing`. See the [tutorial](plugins.md) and the [hookspecs](hookspecs.md). These are the
modules that most plugins use; the others are documented in their source."""
API = """
    reporeins.api.declarations reporeins.api.changes reporeins.api.results reporeins.api.project
    reporeins.api.config reporeins.api.items reporeins.api.tree reporeins.api.compilation
    reporeins.api.stacks reporeins.api.clues reporeins.api.adapters reporeins.api.render
    reporeins.api.wiring reporeins.api.checks
    reporeins.api.cli reporeins.api.assistants reporeins_runtime.event
    reporeins_runtime.codec reporeins_runtime.payloads
    reporeins_runtime.rulebook reporeins_runtime.workspace reporeins_runtime.errors
    reporeins.testing reporeins.testing.events reporeins.testing.conformance
"""
Definition = ast.FunctionDef | ast.ClassDef


def _page(title: str, parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, [f"# {title}", NOTICE, *parts])) + "\n"


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [" | ".join(" ".join(c.split()).replace("|", r"\|") for c in row) for row in rows]
    top = [f"| {' | '.join(head)} |", "|" + "---|" * len(head)]
    return "\n".join([*top, *(f"| {line} |" for line in lines)]) if lines else ""


def _spelled(parameter: Parameter) -> str:
    if parameter.flags:
        return f"{', '.join(parameter.flags)} {parameter.value}".rstrip()
    return parameter.value + "..." * (parameter.many and not parameter.value.endswith("..."))


def _synopsis(command: Usage) -> str:
    words = ["reporeins", command.name]
    for parameter in sorted(command.parameters, key=lambda parameter: bool(parameter.flags)):
        word = _spelled(parameter._replace(flags=parameter.flags[:1]))
        words.append(word if parameter.required or word.startswith("[") else f"[{word}]")
    if command.commands:
        words.append("[COMMAND]" if command.runs else "COMMAND")
    return " ".join(words)


def _command(command: Usage) -> Iterator[str]:
    yield f"{'###' if ' ' in command.name else '##'} {command.name}"
    text = command.help[:1].upper() + command.help[1:].replace("\b\n", "").rstrip(".")
    yield f"{text}.{' *Vendored.*' * command.vendored}".lstrip(". ")
    yield f"    {_synopsis(command)}"
    special = (p for p in command.parameters if p.help and not _is_common(p))
    yield _table(("Argument", "Meaning"), ((f"`{_spelled(p)}`", p.help) for p in special))


def _is_common(parameter: Parameter) -> bool:
    if "--dir" in parameter.flags:
        return "inside the project" in parameter.help
    return any(flag in COMMON for flag in parameter.flags)


def cli_page() -> str:
    top, *commands = usage().walk()
    rows = ((f"[{n}](#{n})", c.help.partition("\n\n")[0]) for n, c in top.commands.items())
    sections = (part for command in commands for part in _command(command))
    return _page("Commands", [CLI_LEAD, _table(("Command", "Does"), rows), *sections])


def _parsed(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(import_module(module)))


def _prose(node: Definition | ast.Module) -> str:
    """A docstring, up to any example of code."""
    return re.split(r"\n\n(?=def |class |\w+ = )", ast.get_docstring(node) or "")[0]


def _signature(node: ast.FunctionDef) -> str:
    arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args))
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
        return node.name + returns.replace(" ->", ":")
    return f"{node.name}({arguments}){returns}"


def hookspec_page() -> str:
    module = _parsed("reporeins.hookspecs")
    parts = [
        _prose(module),
        "Mark each with `reporeins.api.hookimpl`. The [API](api.md) has the types.",
    ]
    for node in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        parts += [f"## {node.name}", f"```python\ndef {_signature(node)}: ...\n```", _prose(node)]
    return _page("Hookspecs", parts)


def _members(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Fields and methods, with the attributes that `__init__` documents."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        value = following.value if isinstance(following, ast.Expr) else None
        note = str(value.value) if isinstance(value, ast.Constant) else ""
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            yield f"`{_signature(node).removesuffix(' -> None')}`", ""
            yield from (member for member in _members(node.body) if member[1])
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            yield f"`{_signature(node)}`", _prose(node)
        elif isinstance(node, ast.AnnAssign):
            name = ast.unparse(node.target).removeprefix("self.")
            plain = isinstance(node.value, ast.Constant | ast.Tuple)
            default = f" = {ast.unparse(node.value)}" if node.value and plain else ""
            yield f"`{name}: {ast.unparse(node.annotation)}{default}`", note
        elif isinstance(node, ast.Assign) and note:
            yield f"`{ast.unparse(node.targets[0]).removeprefix('self.')}`", note


def _definitions(module: str) -> Iterator[Definition]:
    """Its own public ones, and those that it passes on from its submodules."""
    for node in _parsed(module).body:
        if isinstance(node, Definition) and not node.name.startswith("_"):
            yield node
        elif isinstance(node, ast.ImportFrom) and str(node.module).startswith(f"{module}."):
            names = {alias.name for alias in node.names}
            yield from (d for d in _definitions(str(node.module)) if d.name in names)


def _module(name: str) -> Iterator[str]:
    found = list(_definitions(name))
    yield f"## {name}"
    yield _prose(_parsed(name))
    functions = (node for node in found if isinstance(node, ast.FunctionDef))
    yield _table(("Function", "Does"), ((f"`{_signature(f)}`", _prose(f)) for f in functions))
    for node in (node for node in found if isinstance(node, ast.ClassDef)):
        bases = ", ".join(map(ast.unparse, node.bases))
        yield f"### {node.name}{f'({bases})' if bases not in ('', 'NamedTuple') else ''}"
        yield _prose(node)
        yield _table(("Member", "Meaning"), _members(node.body))


def api_page() -> str:
    return _page("API", [API_LEAD, *(part for name in API.split() for part in _module(name))])


PAGES = {"docs/cli.md": cli_page, "docs/hookspecs.md": hookspec_page, "docs/api.md": api_page}


if __name__ == "__main__":
    for path, page in PAGES.items():
        (ROOT / path).write_text(page(), encoding="utf-8", newline="\n")
