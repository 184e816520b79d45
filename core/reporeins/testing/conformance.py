"""What every harness plugin must do, as tests to inherit.

class TestMine(HarnessConformance):
    harness = "mine"
"""

import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

import pytest

from reporeins.api import Block, Change, Entry, File, Harness, health, live, wiring
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.tree import Tree
from reporeins.editors import open_document
from reporeins.pipeline import prepare
from reporeins.plugins import Plugins
from reporeins.testing.repo import Repo
from reporeins.testing.sample import ITEMS, SECRET, VARIABLE, mark, sample
from reporeins_runtime import canary, scoped
from reporeins_runtime.policy import FAILED

TERMS = {"instructions", "rules", "agents", "skills", "commands", "mcp", "hooks"}
USERS = {
    ".json": '{\r\n\t"theirs": ["kept"]\r\n}',
    ".jsonc": '// Mine.\n{"theirs": "kept",}\n',
    ".toml": '# Mine.\ntheirs = "kept"\n',
    ".yaml": "# Mine.\ntheirs: kept\n",
    ".yml": "# Mine.\ntheirs: kept\n",
}
"""A user's own settings, by suffix."""


class HarnessConformance:
    """Subclass it under a name that starts with `Test`, and set `harness`.

    It shows that the plugin keeps the promises of reporeins, not that the client agrees with the
    plugin: for that, see `run_client`.
    """

    harness: str

    def shell_call(self, command: str) -> dict[str, Any]:
        """What the client sends its hook before a shell command, less `cwd`."""
        return {"tool_name": "Bash", "tool_input": {"command": command}}

    @property
    def declared(self) -> Harness:
        plugins = Plugins.load()
        assert self.harness in plugins.harnesses, f"it is not installed, or: {plugins.broken}"
        return plugins.harnesses[self.harness]

    @pytest.fixture
    def repo(self, make_repo: Callable[..., Repo], monkeypatch: pytest.MonkeyPatch) -> Repo:
        """A project with one item of each kind, not yet compiled."""
        monkeypatch.setenv(VARIABLE, SECRET)
        return make_repo(sample(self.harness) | {CONFIG_PATH: _config(self.harness)})

    def test_it_declares_itself(self, make_repo: Callable[..., Repo]) -> None:
        declared = self.declared
        [plugin] = (plugin for plugin in Plugins.load().loaded if plugin.harness == declared)
        assert plugin.name == declared.id, "name the entry point after the harness"
        assert re.fullmatch(r"[a-z][a-z0-9-]*", declared.id)
        assert set(declared.terms) == TERMS
        assert "AGENTS.md" in declared.instruction_files
        for path in (*declared.reads, *declared.instruction_files):
            assert path == PurePosixPath(path).as_posix().lstrip("/"), "paths start at the root"
        assert not declared.driver or live.driver_of(declared)
        shared = make_repo({"AGENTS.md": "Mine.\n", ".agents/skills/a/SKILL.md": "Mine.\n"})
        assert not plugin.call("detect", tree=Tree(shared.root), environ={}), "these tell no client"

    @pytest.mark.parametrize("company", ["alone", "beside every other"])
    def test_each_item_arrives_once_or_is_reported_lost(self, repo: Repo, company: str) -> None:
        if company != "alone":
            repo.write(CONFIG_PATH, _config(*Plugins.load().harnesses))
        compilation = _compiled(repo)
        said = [delivery.item for delivery in compilation.outputs[self.harness].deliveries]
        assert len(said) == len(set(said)), "an item has two deliveries"
        assert "hooks" in said, "say how the hooks fare"
        assert set(said) <= {"hooks", *(item.id for item in compilation.build.source)}
        for item, fidelity, note, _ in compilation.deliveries[self.harness]:
            assert fidelity == "native" or note, f"say why {item} is {fidelity}"
            if item in ITEMS:
                copies = self._copies(compilation, item)
                assert bool(copies) or fidelity == "lost", f"{item} is in no file that it reads"
                assert len(copies) <= 1, f"{item} would arrive more than once: {copies}"
        scoped_mark = mark("rules/scoped")
        assert scoped_mark not in compilation.instructions, "a scoped rule is always on"

    def test_it_writes_only_where_it_says_that_the_client_reads(self, repo: Repo) -> None:
        for change in _compiled(repo).outputs[self.harness].changes:
            if getattr(change, "item", ""):
                assert self._reads(change.path), f"add the folder of {change.path} to `reads`"

    def test_text_stays_text_and_a_secret_stays_a_reference(self, repo: Repo) -> None:
        compilation = _compiled(repo)
        for change in compilation.outputs[self.harness].changes:
            text, item = _text(change), getattr(change, "item", "")
            assert SECRET not in text, f"{change.path} holds a variable's value"
            assert mark("other") not in text, f"{change.path} has another harness's override"
            if item.startswith("mcp/") and mark(item) in text:
                assert VARIABLE in text, f"{change.path} has lost the server's variable"
            if isinstance(change, File) and PurePosixPath(change.path).suffix in USERS:
                open_document(change.path, text.encode(), {})
            elif text.startswith("---\n") and mark(item) in text:
                _, head, body = text.split("---", 2)  # as clients do, wherever the dashes are
                assert head.endswith("\n"), f"a description ends the frontmatter of {change.path}"
                assert mark(item) in body

    def test_an_agent_keeps_its_limits_and_its_overrides(self, repo: Repo) -> None:
        item, file = "agents/reader", ".reporeins/agents/reader.md"

        def outcome() -> tuple[str, str]:
            compilation = _compiled(repo)
            changes = compilation.outputs[self.harness].changes
            [fate] = (d.fidelity for d in compilation.deliveries[self.harness] if d.item == item)
            return fate, "".join(_text(c) for c in changes if getattr(c, "item", "") == item)

        fidelity, limited = outcome()
        if fidelity != "lost":
            assert mark("own") in limited, "apply the agent's `overrides`"
            repo.write(file, repo.read(file).replace("tools: [read, search]\n", ""))
            assert limited != outcome()[1], "a read-only agent compiles like any other"

    def test_a_clone_elsewhere_checks_clean_and_uninstall_restores_the_bytes(
        self, repo: Repo
    ) -> None:
        shared = {c.path for c in _compiled(repo).changes if isinstance(c, Entry | Block)}
        for path in shared:
            repo.write(path, USERS.get(PurePosixPath(path).suffix, "# theirs: kept\n"))
        before = repo.snapshot()
        repo.run("compile").ok()
        assert all("kept" in repo.read(path) for path in shared)
        assert not _compiled(repo).steps, "a second compile would write again"
        repo.commit()
        repo.clone(crlf=True).run("check", "--full").ok()
        repo.run("uninstall", "--yes").ok()
        assert repo.snapshot() == before

    def test_the_hooks_stop_the_canary_and_never_approve(self, repo: Repo) -> None:
        run = prepare(Tree(repo.root))
        compilation, build = run.compilation, run.compilation.build
        at_home = [c for _, changes in run.plugins.install_user(build) for c in changes]
        [hooks] = (d for d in compilation.deliveries[self.harness] if d.item == "hooks")
        if hooks.fidelity == "lost" and not at_home:
            pytest.skip("the client has no hooks")
        wired = [*at_home, *(c for cs in run.plugins.install(build).values() for c in cs)]
        words = "run.py", self.harness, wiring.GUARDED
        starts = any(all(word in text for word in words) for text in map(_text, wired))
        assert starts, "no wiring starts the runtime before a tool call"
        run.apply()

        def reply(payload: str) -> str:
            return repo.vendored("hook", self.harness, wiring.GUARDED, stdin=payload).ok().out

        stopped, passed = (
            reply(json.dumps({"cwd": str(repo.root), **self.shell_call(command)}))
            for command in (canary.COMMAND, "ls")
        )
        assert canary.RULE in json.dumps(json.loads(stopped))
        assert not re.search(r'"(allow|approve)"|reporeins \[', passed), "no objection is no leave"
        assert FAILED in reply("{cut sho"), "a payload that cannot be read must stop the call"
        assert not health.examine(repo.root).critical

    def _reads(self, path: str) -> bool:
        places = (*self.declared.reads, *self.declared.instruction_files)
        return any(f"{path}/".startswith(f"{place}/") for place in places)

    def _copies(self, compilation: Compilation, item: str) -> list[str]:
        """The files that bring an item's text, less those that a client takes for the same."""
        brought = compilation.outputs[self.harness].scoped_rules != "native"
        found = {}
        for change in compilation.changes:
            ours = brought and change.path == scoped.rule_path("scoped")
            if (ours or self._reads(change.path)) and mark(item) in _text(change):
                found[_identity(item, change)] = change.path
        return sorted(found.values())


def _identity(item: str, change: Change) -> object:
    """Clients load every rule, but one item of a name. Any copy of a skill may be that one."""
    path = PurePosixPath(change.path)
    if item.startswith("rules/"):
        return path
    if isinstance(change, Entry):
        return change.key[-1]
    if path.name == "SKILL.md":
        return (path.parent.name, _text(change)) if item.startswith("skills/") else path.parent.name
    return path.name.partition(".")[0]


def _config(*harnesses: str) -> str:
    return f"harnesses: [{', '.join(harnesses)}]\n"


def _compiled(repo: Repo) -> Compilation:
    return prepare(Tree(repo.root)).compilation


def _text(change: Change) -> str:
    if isinstance(change, File):
        content = change.content
        return content if isinstance(content, str) else content.decode(errors="replace")
    return change.text if isinstance(change, Block) else json.dumps(change.value)
