"""What `doctor` checks for Codex."""

import posixpath
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from reporeins.api import Edit, Entry, Finding
from reporeins.api.checks import Check, canary, content, files, hooks, step
from reporeins.api.compilation import Compilation
from reporeins.api.tree import Tree
from reporeins.api.wiring import LAUNCHER
from reporeins_runtime.payloads import EVENTS

from .content import CHAIN_BYTES, ID, STEPS
from .servers import CONFIG
from .wiring import wire

HOOKS, CAP = ".codex/hooks.json", ("project_doc_max_bytes",)
NAMES = ("AGENTS.override.md", "AGENTS.md")
PROBE = canary.Probe(
    ID, wire, lambda e: (e["hooks"][0]["command"], e["hooks"][0]["commandWindows"])
)
DROPPED = "Codex drops the whole file, our hooks included"
KNOWN_EVENTS = (
    *EVENTS.values(),
    *("SessionEnd", "PermissionRequest", "SubagentStart", "SubagentStop", "PostCompact"),
)
TYPES = {
    **dict.fromkeys(("model", "developer_instructions", "sandbox_mode"), str),
    **dict.fromkeys(("features", "mcp_servers"), dict),
    "project_doc_max_bytes": int,
    "project_doc_fallback_filenames": list,
}
MODELS = (
    *("gpt-5.5", "gpt-5.6-luna", "gpt-5.6-sol", "gpt-5.6-terra", "gpt-6-astra", "gpt-6-luna"),
    *("gpt-6-sol", "gpt-6.1-sol", "gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.2-sol", "gpt-6.3-astra"),
)


def wired(compilation: Compilation) -> Iterator[Finding]:
    return canary.fire(compilation, PROBE)


def _own_config() -> files.Document:
    return files.home_document(files.client_home("CODEX_HOME", ".codex") / "config.toml")


def _checkout(tree: Tree) -> Path:
    """A linked work tree has the trust and the hooks of the main one."""
    common = (tree.git("rev-parse", "--path-format=absolute", "--git-common-dir") or "").strip()
    linked = tree.load(".git") and common.endswith("/.git")
    return Path(common).parent if linked else tree.root.resolve()


def _trust_level(tree: Tree) -> object:
    return files.value(_own_config(), "projects", str(_checkout(tree)), "trust_level")


def trust(compilation: Compilation) -> Iterator[Finding]:
    """A hook is trusted by its position, which is checked here, and by a hash, which is not."""
    tree, own = compilation.build.tree, _own_config()
    level = _trust_level(tree)
    if level == "untrusted":
        message = "marks this project untrusted, so Codex loads neither AGENTS.md nor hooks"
        remedy = 'Set its trust_level to "trusted".'
        yield Finding("codex.untrusted", "critical", message, own.path, 0, remedy)
    elif level != "trusted":
        yield step(ID, STEPS[0])
    file = _checkout(tree) / HOOKS
    for (_, event, group, *rest), handler in hooks.handlers(files.document(tree, HOOKS)):
        if rest and LAUNCHER in str(handler):
            name = "".join(f"_{c.lower()}" if c.isupper() else c for c in str(event)).lstrip("_")
            state = ("hooks", "state", f"{file}:{name}:{group}:{rest[-1]}")
            if not files.value(own, *state, "trusted_hash"):
                yield step(ID, STEPS[1])


def hook_file(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    found = files.document(tree, HOOKS)
    yield from files.loose_json(found, "codex.hooks", DROPPED)
    if found.content.startswith(BOM_UTF8):
        message = f"starts with a byte order mark, so {DROPPED}"
        fix = [Edit(HOOKS, found.content.removeprefix(BOM_UTF8))]
        yield Finding("codex.hooks", "critical", message, HOOKS, 1, "Save it without one.", fix)
    for name, _ in files.members(files.value(found)):
        if name not in ("hooks", "description"):
            message, line = f"has the key '{name}', so {DROPPED}", found.line((name,))
            yield Finding("codex.hooks", "critical", message, HOOKS, line, "Remove it.")
    yield from hooks.malformed(found, KNOWN_EVENTS, "codex.hooks", DROPPED, absent=[])
    yield from hooks.scripts(tree, found)


def config(compilation: Compilation) -> Iterator[Finding]:
    tree = compilation.build.tree
    found = files.document(tree, CONFIG)
    yield from files.mistyped(found, TYPES, "codex.config", "Codex does not start")
    yield from hooks.switched_off(ID, ("features", "hooks"), False, found, _own_config())
    if tree.exists(".agents") and tree.locate(".agents") != ".agents":
        message = "is a link, which breaks commands in Codex's sandbox"
        remedy = "Make it a folder; .agents/skills may be a link."
        yield Finding("codex.link", "warning", message, ".agents", 0, remedy)


def agents(compilation: Compilation) -> Iterator[Finding]:
    for path in files.users(compilation, ".codex/agents", ".toml"):
        found = files.document(compilation.build.tree, path)
        if isinstance(files.value(found, "tools"), list):
            message, line = "Codex drops an agent that has a list of tools", found.line(("tools",))
            remedy = "Define it in .reporeins/agents/, where a hook enforces the list."
            yield Finding("codex.skipped", "warning", message, path, line, remedy)


def chains(compilation: Compilation) -> Iterator[Finding]:
    """Codex joins one file from each folder between the root and where it starts, up to a cap."""
    tree = compilation.build.tree
    settings = files.document(tree, CONFIG)
    own, users = files.value(settings, *CAP), files.value(_own_config(), *CAP)
    cap = users if type(users) is int else CHAIN_BYTES
    raised = own if type(own) is int else cap
    trusted = _trust_level(tree) == "trusted"
    found = {posixpath.dirname(p): p for name in NAMES[::-1] for p in files.named(tree, name)}
    for folder, path in sorted(found.items()):
        parts = folder.split("/") if folder else []
        above = ("/".join(parts[:depth]) for depth in range(len(parts) + 1))
        chain = {found[f]: tree.read(found[f]) or b"" for f in above if f in found}
        size = sum(map(len, chain.values()))
        until_trusted = not trusted and cap < size <= raised
        limit = cap if until_trusted else raised
        if size <= limit:
            continue
        room = limit - (size - len(chain[path]))
        message = (
            f"codex {'cuts this file here' if room > 0 else 'skips this file'}: "
            f"{' + '.join(chain)} is {size:,} bytes, and it reads {limit:,}"
        )
        line = chain[path].count(b"\n", 0, room) + 1 if room > 0 else 0
        if until_trusted:
            remedy = f"Trust the project in Codex: only then does {CONFIG} raise the cap."
            yield Finding("codex.chain", "warning", message, path, line, remedy)
            continue
        needed = CHAIN_BYTES * (size // CHAIN_BYTES + 1)
        remedy = f"Shorten them, or set {CAP[0]} = {needed} in {CONFIG}."
        planned = any(isinstance(c, Entry) and c.key == CAP for c in compilation.changes)
        fix = [] if own is not None or planned else [_raising(tree, needed)]
        yield Finding(
            "codex.chain", "warning" if folder else "critical", message, path, line, remedy, fix
        )


def _raising(tree: Tree, size: int) -> Edit:
    settings = files.document(tree, CONFIG)
    settings.put(CAP, size)
    return Edit(CONFIG, settings.content)


def loaded(compilation: Compilation) -> Iterator[Finding]:
    yield from content.hiding(compilation, ID, NAMES[0])
    yield from content.skill_copies(compilation, ID, lists_all=True)
    yield from content.unknown_models(ID, content.routed_models(compilation, ID), MODELS)


CHECKS: tuple[Check, ...] = (wired, trust, hook_file, config, agents, chains, loaded)
