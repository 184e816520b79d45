"""Makes docs/images/dashboard.png from a scratch project. It needs `chromium` on PATH.

    .venv/bin/python -m scripts.screenshot [PAGE.html]

The tasks are made up, the guards judge made-up calls, and the trials follow a script.
"""

import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from reporeins.testing.events import send
from reporeins.testing.repo import Repo
from tests.dashboard import browser
from tests.evals.kit import stand_in_path, write_scenario

ROOT = Path(__file__).resolve().parent.parent
TASKS = [
    ("Reject a bookmark whose URL has no scheme", "P1", "bug", ("implementing",)),
    ("Page through long lists of bookmarks", "P2", "feature", ("implementing", "reviewing")),
    ("Search by tag", "P2", "feature", ("queued",)),
    ("Import from a browser's export", "P3", "feature", ("queued",)),
    ("Share one connection between requests", "P3", "debt", ()),
    ("Add a health check", "P2", "feature", ("closed",)),
]
CALLS = ["git push --force", "git commit --no-verify -m x", "git reset --hard", "git push -f"]
"""Only ever text for the guards."""
CALLS_A_DAY = "002310012400013102000352100214"
SCENARIOS = {"add-endpoint": (3, 1), "fix-a-bug": (3, 3), "migrate": (3, 2), "rename": (2, 3)}
"""How many of three checks the script meets, with the project's files and without."""


def project(root: Path) -> Repo:
    shutil.copytree(ROOT / "examples/fastapi", root)
    repo = Repo(root)
    repo.git("init", "-q")
    repo.init(harness="claude,codex,copilot")
    config = repo.read(".reporeins/config.yaml")
    repo.write(".reporeins/config.yaml", config.replace("bookmarks", "bookmarks (sample data)", 1))
    repo.run("models", "set", "top", "opus", "--harness=claude").ok()
    for title, priority, kind, states in TASKS:
        added = repo.run("backlog", "add", title, "--priority", priority, "--kind", kind, "--json")
        for state in states:
            repo.run("backlog", "move", added.ok().json["id"], state).ok()
    repo.run("memory", "add", "long", "Clients cache ids, so an id is never used twice.").ok()
    repo.run("memory", "focus", "Validation of URLs").ok()
    repo.run("graph", "build").ok()
    return repo


def verdicts(repo: Repo) -> None:
    for age, calls in enumerate(reversed(CALLS_A_DAY)):
        with mock.patch("time.gmtime", return_value=time.gmtime(time.time() - 86400 * age)):
            for number in range(int(calls)):
                send(repo, command=CALLS[(age + number) % len(CALLS)])


def trials(repo: Repo) -> None:
    checks = [{"name": f"part {n}", "axis": "tests", "file": f"{n}.txt"} for n in range(3)]
    steps = [{"write": {"path": f"{n}.txt", "content": "done"}} for n in range(3)]
    for name, (ours, baseline) in SCENARIOS.items():
        branch = {"seen": "reporeins", "then": steps[:ours], "otherwise": steps[:baseline]}
        write_scenario(repo, name, checks=checks, good=[{"when": branch}])
    with mock.patch.dict(os.environ, PATH=stand_in_path(repo.root.with_name("bin"))):
        repo.run("eval", f"--scenario={','.join(SCENARIOS)}", "--script=good", "--n=2").ok()


def main() -> None:
    if not browser.find():
        raise SystemExit("chromium is not on PATH")
    with TemporaryDirectory() as folder:
        repo = project(Path(folder, "bookmarks"))
        verdicts(repo)
        trials(repo)
        page = Path(sys.argv[1] if sys.argv[1:] else f"{folder}/page.html").resolve()
        repo.run("dashboard", f"--html={page}").ok()
        picture = ROOT / "docs/images/dashboard.png"
        browser.run(page, f"--screenshot={picture}", "--window-size=1200,1240")
    print(f"Wrote {picture}: {picture.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
