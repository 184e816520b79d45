"""The course of `init --agent` and `update --agent`: ask, check, show, confirm."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from attrs import define

from reporeins.api import Edit, Refusal, cli, lifecycle, live
from reporeins.api.assistants import Request
from reporeins.api.config import CONFIG_PATH, Config
from reporeins.api.live import sessions
from reporeins.api.tree import Tree, decode
from reporeins_assistant import briefs, conflicts, copies
from reporeins_assistant.proposals import Proposal
from reporeins_runtime.human import visible
from reporeins_runtime.secrets import mask

SECONDS = 600
MOST_CALLS = 100
LONGEST_ANSWER = 100_000


def say(text: str) -> None:
    click.echo(visible(mask(text)))


@define
class Dialogue:
    """One command's use of the user's client."""

    root: Path
    request: Request
    client: live.Client | None = None

    def propose(self, edits: Sequence[Edit]) -> list[Edit]:
        before = self._contents([CONFIG_PATH])
        compilation = cli.load(self.root, edits)
        build = compilation.build
        self._connect(build.config, "read a temporary copy of this repository")
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            files = copies.for_reading(Tree(self.root), Path(folder))
            answer = self._ask(Path(folder), briefs.investigation(compilation))
        proposal = Proposal(compilation, edits, files)
        for line in proposal.take(answer):
            say(line)
        if not proposal.edits:
            say("Nothing is left to propose.")
        before = self._contents(proposal.edits) | before
        if not self.request.dry_run:  # which shows the diff anyway
            for path, edit in proposal.edits.items():
                _show(path, build.tree.text(path) or "", edit.content)
        accepted = bool(proposal.edits) and self._accepted("Add this to the source?")
        self._require_unchanged(before)
        return proposal.combined(proposal.edits if accepted else {})

    def settle(self, path: str, marked: bytes) -> bytes | None:
        before = self._contents([path])
        try:
            text = conflicts.readable(path, marked)
            yours = decode(before[path] or b"", path)
        except Refusal as refusal:
            say(f"{path} is left to you: it {refusal.cause}.")
            return None
        self._connect(lifecycle.read_config(Tree(self.root)), "see each file in conflict")
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                answer = self._ask(Path(folder), briefs.conflict(path, text))
                merged, why = conflicts.settled(text, answer)
            except Refusal as refusal:
                say(f"{path} is left to you: {refusal.cause}")
                return None
        _show(path, yours, merged)
        say(f"The agent's reason: {why}")
        accepted = self._accepted(f"Take this for {visible(path)}?")
        self._require_unchanged(before)
        return merged.encode() if accepted else None

    def _connect(self, config: Config, task: str) -> None:
        """Find the client, and get leave to spend."""
        if self.client:
            return
        request = self.request
        harness, driver = sessions.choose(config, request.harness)
        if request.script:
            sessions.read_script(request.script)
        client = sessions.find(harness, driver, bool(request.script))
        model = "the scripted model" if request.script else request.model or "its default model"
        say(f"{harness.title} will {task}, with {model}.")
        if not request.script:
            cost = f"${request.max_cost:g}" if driver.reports_cost else "no limit on cost"
            limits = f"{SECONDS // 60} minutes, {MOST_CALLS} tool calls and {cost}"
            say(f"What it reads goes to the model's provider. A session has {limits}.")
        if not request.yes:
            cli.confirm("Start it?")
        self.client = client

    def _ask(self, folder: Path, prompt: str) -> dict[str, object]:
        assert self.client
        request = self.request
        job = live.Job(
            folder,
            prompt,
            sessions.read_script(request.script) if request.script else None,
            model=request.model,
            timeout=SECONDS,
            max_turns=MOST_CALLS,
            max_cost=request.max_cost,
            read_only=True,
        )
        result = live.run(self.client, job)
        cost = f", ${result.cost:.2f}" if result.cost and not request.script else ""
        say(f"The session took {result.seconds:.0f} s; tool calls: {len(result.trace)}{cost}.")
        if result.error:
            raise _unanswered("the session did not finish", result.error)
        if len(result.text) > LONGEST_ANSWER:
            raise _unanswered(f"the answer has over {LONGEST_ANSWER:,} characters", result.text)
        try:
            return sessions.last_object(result.text)
        except ValueError:
            raise _unanswered("the answer has no JSON object", result.text) from None

    def _contents(self, paths: Iterable[str]) -> dict[str, bytes | None]:
        tree = Tree(self.root)
        return {path: tree.read(path) for path in paths}

    def _accepted(self, question: str) -> bool:
        return self.request.yes or self.request.dry_run or click.confirm(question)

    def _require_unchanged(self, before: Mapping[str, bytes | None]) -> None:
        for path, content in self._contents(before).items():
            if content != before[path]:
                remedy = "Nothing was written. Run the command again."
                raise Refusal("changed while the agent worked", path, remedy=remedy)


def _unanswered(cause: str, said: str) -> Refusal:
    start = visible(" ".join(mask(said[:5000]).split())[:300])
    remedy = "Nothing was written. Try again, with another --agent-model, or without --agent."
    return Refusal(f"{cause}: {start}", remedy=remedy)


def _show(path: str, old: str, new: str | bytes | None) -> None:
    text = decode(new, path) if isinstance(new, bytes) else new or ""
    a, b = (side.removesuffix("\n").split("\n") if side else [] for side in (old, text))
    for line in difflib.unified_diff(a, b, f"a/{path}", f"b/{path}", lineterm=""):
        click.echo(visible(line))
