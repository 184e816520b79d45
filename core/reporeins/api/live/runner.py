"""Finds a client and runs one session, with a fresh home and an empty environment."""

import atexit
import os
import re
import shutil
import socket
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event

from attrs import asdict, evolve, frozen

from reporeins.api.live.driver import Driver, Job, Report, Session
from reporeins.api.live.model import Request, ScriptedModel
from reporeins.api.live.process import Endpoint, Exit, execute
from reporeins.api.live.steps import Delegate, Step

SYSTEM = ("PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT")
NETWORK = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")
RATE_LIMIT = re.compile(r"\b(429|529)\b|rate.?limit|too many requests|usage limit|quota", re.I)


@frozen
class Client:
    """An installed client."""

    driver: Driver
    path: str
    version: str
    """Empty where the program does not answer `--version`."""
    cache: Path
    """Shared by its sessions: some clients unpack hundreds of megabytes on their first start."""


@frozen(kw_only=True)
class Result(Report):
    """A finished session."""

    seconds: float
    stdout: str
    stderr: str
    requests: Sequence[Request] = ()
    """What the scripted model received, in order."""

    @property
    def rate_limited(self) -> bool:
        return not self.capped and bool(RATE_LIMIT.search(self.error))

    def thread(self, started_by: Delegate | None = None) -> list[Request]:
        """The requests of the main conversation, or of the subagent that a step started."""
        if started_by is None:
            return [request for request in self.requests if request.thread == 0]
        started = {id(r.step): r.step for r in self.requests if isinstance(r.step, Delegate)}
        numbers = [n for n, step in enumerate(started.values(), 1) if step == started_by]
        return [request for request in self.requests if request.thread in numbers]

    def around(self, step: Step) -> tuple[Request, Request]:
        """The request that a step answered, and the next one of its thread."""
        last = [request for request in self.requests if request.step == step][-1]
        later = self.requests[self.requests.index(last) + 1 :]
        return last, next(request for request in later if request.thread == last.thread)

    def output(self, step: Step) -> str:
        """What the model got back for a step."""
        before, after = self.around(step)
        return after.output(before.id)


def find(driver: Driver, search: str | None = None, cache: Path | None = None) -> Client | None:
    """The driver's client on `search` (PATH by default), or None. This starts it once."""
    found = shutil.which(driver.program, path=search)
    if found is None:
        return None
    if cache is None:
        cache = Path(mkdtemp(prefix="reporeins-cache-"))
        atexit.register(shutil.rmtree, cache, ignore_errors=True)
    path = os.path.abspath(found)
    return Client(driver, path, _version(path, cache), cache)


def run(client: Client, job: Job) -> Result:
    """Run one session. A crash, a rate limit or a cap is the result's `error`, never raised."""
    job, driver = evolve(job, root=job.root.resolve()), client.driver
    with _fresh_home() as home, socket.create_server(("127.0.0.1", 0)) as listener:
        url = "" if job.script is None else f"http://127.0.0.1:{listener.getsockname()[1]}"
        session = Session(job, client.version, home, url)
        model = ScriptedModel(job.script or (), partial(driver.calls, session=session))
        launch = driver.launch(session)
        for name, text in {**job.home, **launch.files}.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, encoding="utf-8")
        cwd = job.root / job.folder
        access = _offline(url) if url else _inherited(*driver.keys, *NETWORK)
        env = {
            **_environment(home, client.cache),
            "PWD": str(cwd),
            **access,
            **launch.env,
            **job.env,
        }
        endpoint = Endpoint(model, listener) if url else None
        started = time.monotonic()
        command = [client.path, *launch.args]
        capped = job.max_turns is not None or job.max_cost is not None

        def enough(out: str) -> bool:
            return _is_set(job.stop) or (capped and bool(_passed(driver.report(out, session), job)))

        ended = execute(command, cwd, env, job.timeout, launch.stdin, endpoint, enough)
        seconds = time.monotonic() - started
        report = _explained(driver.report(ended.stdout, session), ended, job)
    return Result(
        **asdict(report, recurse=False),
        seconds=seconds,
        stdout=ended.stdout,
        stderr=ended.stderr,
        requests=model.requests,
    )


def shell(
    line: str, cwd: Path, timeout: float, env: Mapping[str, str], stop: Event | None = None
) -> Exit:
    """Run a line in `sh` as a client's commands would: with a fresh home, and only `env` added."""
    with _fresh_home() as home:
        env = {**_environment(home, home / ".cache"), **_inherited(*NETWORK), **env}
        return execute(["sh", "-c", line], cwd, env, timeout, enough=lambda out: _is_set(stop))


def _is_set(stop: Event | None) -> bool:
    return stop is not None and stop.is_set()


def _passed(report: Report, job: Job) -> str:
    """The cap that a session has gone past, if any."""
    if job.max_turns is not None and len(report.trace) > job.max_turns:
        return f"stopped after {job.max_turns} tool calls"
    if job.max_cost is not None and (report.cost or 0) > job.max_cost:
        return f"stopped after ${job.max_cost:g}"
    return ""


def _explained(report: Report, ended: Exit, job: Job) -> Report:
    if ended.code is None and _is_set(job.stop):
        return evolve(report, error="interrupted")
    if ended.code is None and _passed(report, job):
        return evolve(report, error=_passed(report, job), capped=True)
    if ended.code is None:
        late = f"stopped after {job.timeout:g} s"
        if report.error:  # it was still retrying, so the time limit is not the cause
            return evolve(report, error=f"{report.error} ({late})")
        return evolve(report, error=late, capped=True)
    if ended.code and not report.error:
        said = (ended.stderr or ended.stdout).strip()[-500:]
        return evolve(report, error=f"exit {ended.code}: {said}")
    return report


def _version(path: str, cache: Path) -> str:
    with _fresh_home() as home, socket.create_server(("127.0.0.1", 0)) as listener:
        offline = Endpoint(ScriptedModel((), lambda step, tools: ()), listener)
        env = _environment(home, cache)
        try:
            said = execute([path, "--version"], home, env, 60, endpoint=offline).stdout
        except OSError:
            return ""
    found = re.search(r"\d+\.\d+\.\d+", said)
    return found[0] if found else ""


@contextmanager
def _fresh_home() -> Iterator[Path]:
    with TemporaryDirectory(prefix="reporeins-", ignore_cleanup_errors=True) as folder:
        for name in ("home", "tmp"):
            Path(folder, name).mkdir()
        yield Path(folder, "home").resolve()


def _environment(home: Path, cache: Path) -> dict[str, str]:
    return {
        **_inherited(*SYSTEM),
        **dict.fromkeys(("HOME", "USERPROFILE"), str(home)),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home.with_name("tmp"))),
        "XDG_CACHE_HOME": str(cache),
        "SHELL": shutil.which("bash") or "/bin/sh",
        "LANG": "C.UTF-8",
        "NO_COLOR": "1",
        "DO_NOT_TRACK": "1",
    }


def _inherited(*names: str) -> Mapping[str, str]:
    return {name: os.environ[name] for name in names if os.environ.get(name)}


def _offline(url: str) -> Mapping[str, str]:
    """Where there is no namespace, stray requests end at the scripted model, which refuses."""
    return {"HTTP_PROXY": url, "HTTPS_PROXY": url, "NO_PROXY": "127.0.0.1,localhost"}
