"""CPU time of the wired hook on many shapes of 100 KB and deeply nested commands.

    python -m tests.benchmarks.shell

The exit status is 1 where one takes a second or more.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.hooks import TARGET_LARGE_MS, Project, shell
from tests.guards import stress


def main():
    slowest = 0
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder, "repo").resolve(), "claude")
        hook = project.wired(".claude/settings.json", "PreToolUse")
        for name, command in {**stress.LARGE, **stress.DEEP}.items():
            (ms,), output = project.median([hook], shell(command), 3)
            print(f"{name:<16}{ms:6.0f} ms   {'stopped' if 'permissionDecision' in output else ''}")
            slowest = max(slowest, ms)
    return int(slowest >= TARGET_LARGE_MS)


if __name__ == "__main__":
    sys.exit(main())
