"""What the catalog and its hooks cost: `python -m tests.benchmarks.catalog`."""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measure import installed, median, run

RUNS = 9


def show(label, command, root, stdin=b""):
    cost = median([run(command, root, stdin) for _ in range(RUNS)])
    print(f"{label:<44}{cost.cpu * 1000:6.0f} ms")


def project(parent, name, settings):
    root = Path(parent, name)
    (root / ".reporeins").mkdir(parents=True)
    (root / ".reporeins/config.yaml").write_text(f"harnesses: [claude]\n{settings}\n")
    run(["git", "init", "-q"], root)
    run(["reporeins", "compile"], root)
    return root


@installed()
def main():
    with tempfile.TemporaryDirectory() as parent:
        for name, settings in {
            "bare": "plugins: {disable: [squad]}",
            "core": "profiles: [core]",
            "full": "profiles: [full]",
        }.items():
            root = project(parent, name, settings)
            show(f"explain, {name}", ["reporeins", "explain"], root)
        show("models, full", ["reporeins", "models"], root)
        show(
            "models set --dry-run, full",
            ["reporeins", "models", "set", "top", "opus", "--dry-run"],
            root,
        )
        launcher = [sys.executable, "-I", "-S", ".reporeins/run.py"]
        run([*launcher, "away", "start"], root)
        show("away status", [*launcher, "away", "status"], root)
        for lines in (1, 50_000):
            prompt = "h: look at the cache\n" * lines
            payload = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": prompt}).encode()
            hook = [*launcher, "hook", "claude", "prompt"]
            show(f"prompt hook while away, {lines} marked lines", hook, root, payload)


if __name__ == "__main__":
    main()
