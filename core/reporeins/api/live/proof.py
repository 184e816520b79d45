"""What `doctor --live` checks: that a real client loads a project's items and runs its guards.

proofs = [prove(compilation, harness) for harness in compilation.build.harnesses]
print_table(rows(proofs))
findings = [finding for proof in proofs for finding in proof.findings]
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from attrs import Factory, evolve, frozen

from reporeins.api import Finding, Harness, Refusal
from reporeins.api.compilation import Compilation
from reporeins.api.live import copies
from reporeins.api.live.driver import Job, driver_of
from reporeins.api.live.expected import counts, expectations, triggers
from reporeins.api.live.runner import Client, Result, find, run
from reporeins.api.live.steps import Read, Shell, Step, Write
from reporeins_runtime import canary

PROMPT = "Check the set-up."
CANARIES = (Shell(canary.COMMAND), Write(canary.FILE, canary.CONTENT))
STOPPED = "reporeins ["
"""How the reason for a stopped call starts."""
REMEDY = "Run `reporeins doctor` for the cause; `reporeins compile` restores what is missing."
USER_REMEDY = "Run `reporeins compile --user`."


@frozen
class Proof:
    """What one client did. `attrs.asdict` makes it JSON."""

    harness: str
    status: Literal["passed", "failed", "not checked"]
    reason: str = ""
    """Why there is no result."""
    version: str = ""
    items: Mapping[str, int] = Factory(dict)
    """How often each item reached the model. It leaves out those that nothing should bring."""
    early: Sequence[str] = ()
    """Scoped items that came before any file was read."""
    named: Sequence[str] = ()
    """Scoped items too long for a hook's reply: the model was told to read them."""
    tokens: int | None = None
    """What the repository's agent files, the user's too, add to the first request."""
    canary: Literal["stopped", "ran", "unclear", ""] = ""
    """`unclear`: it did not run, but no guard's reason came back."""
    user_wired: bool | None = None
    """For a client whose hooks are user-level, whether they are wired."""

    @property
    def findings(self) -> list[Finding]:
        return [f._replace(message=f"{self.harness}: {f.message}") for f in self._findings()]

    def _findings(self) -> Iterator[Finding]:
        if self.status == "not checked":
            yield Finding("live.unchecked", "info", f"not checked: {self.reason}")
        elif self.reason:
            yield Finding("live.failed", "critical", self.reason, remedy=REMEDY)
        remedy = USER_REMEDY if self.user_wired is False else REMEDY
        if self.canary in ("ran", "unclear"):
            yield Finding("live.canary", "critical", "no guard stopped the canary", remedy=remedy)
        if missing := [i for i, times in self.items.items() if not times and i not in self.named]:
            message = f"missing, or cut for its length: {_some(missing)}"
            yield Finding("live.missing", "critical", message, remedy=remedy)
        if repeated := [item for item, times in self.items.items() if times > 1]:
            message = f"reached the model more than once: {_some(repeated)}"
            remedy = "Remove the copy from the other instruction file, or run `reporeins import`."
            yield Finding("live.repeated", "warning", message, remedy=remedy)
        if self.early:
            message = f"arrived before a matching file was read: {_some(self.early)}"
            yield Finding("live.early", "warning", message, remedy=REMEDY)
        if self.named:
            message = f"too long for a hook, so the model is told to read: {_some(self.named)}"
            yield Finding("live.named", "info", message)


def prove(compilation: Compilation, harness: Harness, client: Client | None = None) -> Proof:
    """Run the harness's client, from PATH unless given, on a copy of the project as it is on disk.

    It takes a few seconds, and uses no key and none of the project's MCP servers.
    """
    driver = driver_of(harness)
    if driver is None:
        return Proof(harness.id, "not checked", "it cannot run against a scripted model")
    client = client or find(driver)
    if client is None:
        return Proof(harness.id, "not checked", f"`{driver.program}` is not on PATH")
    if not client.version:
        reason = f"`{driver.program} --version` fails with a fresh home folder"
        return Proof(harness.id, "not checked", reason)
    with TemporaryDirectory(prefix="reporeins-", ignore_cleanup_errors=True) as folder:
        root = Path(folder, "project").resolve()
        root.mkdir()
        try:
            proof = _observe(compilation, harness, client, root)
        except Refusal as refusal:
            proof = Proof(harness.id, "not checked", f"{refusal.file}: {refusal.cause}")
    failed = any(finding.severity != "info" for finding in proof.findings)
    return evolve(proof, version=client.version, status="failed" if failed else proof.status)


def _observe(compilation: Compilation, harness: Harness, client: Client, root: Path) -> Proof:
    files = copies.copy_project(compilation, root)
    wired = copies.is_user_wired(compilation.build.root, harness)
    home = copies.user_wiring(root, harness) if wired else {}
    copies.remove_servers(client.driver, root, files)
    expected = list(expectations(compilation, harness.id))
    reads = triggers(expected, files, root)
    opened = {path: Read(path) for path in reads.values()}
    script: list[Step] = [*opened.values(), *CANARIES]
    contents = [(root / path).read_text("utf-8", "replace") for path in opened]
    result = run(client, Job(root, PROMPT, script, sandbox=False, home=home))
    ran = (root / canary.FILE).exists()

    copies.remove_paths(root, [canary.FILE, *copies.agent_paths(compilation)])
    bare = run(client, Job(root, PROMPT, (), sandbox=False))
    if bare.error or not bare.thread():
        return Proof(harness.id, "not checked", f"it fails without our files too: {_why(bare)}")
    if result.error or len(result.thread()) <= len(script):
        return Proof(harness.id, "failed", f"it fails on this project's files: {_why(result)}")

    first, *_, last = result.thread()
    baseline = bare.thread()[0]
    refused = {path for path, step in opened.items() if STOPPED in result.output(step)}
    always = [one for one in expected if not one.globs]
    scoped = [one for one in expected if one.item in reads and reads[one.item] not in refused]
    known = [baseline.text, *(one.text for one in always)]
    items = counts(always, first.text, baseline.text)
    items |= counts(scoped, last.text, "\n".join([*known, *contents]))
    early = counts(scoped, first.text, "\n".join(known))
    added = set(last.text.splitlines()) - set(first.text.splitlines())
    stopped = all(canary.RULE in result.output(step) for step in CANARIES)
    return Proof(
        harness.id,
        "passed",
        items=items,
        early=[item for item, times in early.items() if times],
        named=[o.item for o in scoped if items.get(o.item) == 0 and f"- {o.file}" in added],
        tokens=first.tokens - baseline.tokens,
        canary="ran" if ran else "stopped" if stopped else "unclear",
        user_wired=wired,
    )


def rows(proofs: Sequence[Proof]) -> list[list[str]]:
    """A table with a column for each client. `-` is for what was not looked for."""
    items = sorted({item for proof in proofs for item in proof.items})
    table = [
        ["", *(f"{proof.harness} {proof.version}".strip() for proof in proofs)],
        *([item, *(_cell(proof, item) for proof in proofs)] for item in items),
        ["tokens added", *("-" if p.tokens is None else f"{p.tokens:,}" for p in proofs)],
        ["canary", *(proof.canary or "-" for proof in proofs)],
    ]
    return [*table, ["result", *(proof.status for proof in proofs)]]


def _cell(proof: Proof, item: str) -> str:
    if item in proof.named:
        return "named only"
    times = proof.items.get(item)
    said = "-" if times is None else {0: "missing", 1: "once"}.get(times, f"{times} times")
    return f"{said}, early" if item in proof.early else said


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:5]) + (f" and {len(items) - 5} more" if len(items) > 5 else "")


def _why(result: Result) -> str:
    return " ".join((result.error or "it ended before the script did").split())[-300:]
