"""CPU time of one hook call, through the command that is wired for Claude Code.

    python -m tests.benchmarks.hooks [--peer PATH/TO/cc-safety-net] [--runs 21]

Get the peer with `npm install --prefix /tmp/peer cc-safety-net@2.4.5`; its program is then
`/tmp/peer/node_modules/.bin/cc-safety-net`. Commands are only judged, never run. The exit status
is 1 where a target is missed.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET_RATIO = 0.4
TARGET_LARGE_MS = 1000
CODE = "def total(prices, key):\n    return sum(price[key] for price in prices)  # in cents\n"


def shell(command):
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def write(path, content):
    return {"tool_name": "Write", "tool_input": {"file_path": path, "content": content}}


EVERYDAY = {
    "ls": shell("ls -la"),
    "git status": shell("git status --short && git diff --stat"),
    "test pipeline": shell("cd src && uv run pytest -q 2>&1 | tail -20"),
    "rm of build output": shell("rm -rf build dist && npm run build"),
    "2 KB write": write("src/app.py", CODE * 25),
    "stopped: git reset --hard": shell("git reset --hard HEAD~3"),
}
LARGE = {
    "5 MB write": write("src/big.py", CODE * (5_000_000 // len(CODE))),
    "100 KB heredoc": shell(f"cat > src/a.py <<'EOF'\n{CODE * (100_000 // len(CODE))}EOF"),
    "100 KB of commands": shell("".join(f"cp a{n:04} b && git add b; " for n in range(4000))),
    "nested 2,000 deep": shell("echo " + "$(echo " * 2000 + "x" + ")" * 2000),
}


class Project:
    """A new repository with every default guard."""

    def __init__(self, root, harnesses, rules=0):
        self.root = root
        for folder in ("src", "build"):
            (root / folder).mkdir(parents=True)
            (root / folder / "app.py").write_text(CODE)
        (root / ".gitignore").write_text("build/\n")
        # This interpreter's folder comes first: a version manager's shim would be timed too.
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        self.env = {"PATH": path, "HOME": str(root.parent), "CLAUDE_PROJECT_DIR": str(root)}
        self.calls = 0
        self.run(["git", "init", "-q"])
        (root / ".reporeins/rules").mkdir(parents=True)
        for number in range(rules):
            text = f"---\nglobs: pkg{number}/**/*.py\n---\nRule {number}.\n"
            (root / f".reporeins/rules/r{number}.md").write_text(text)
        self.run([sys.executable, "-m", "reporeins", "init", "--yes", "--harness", harnesses])

    def run(self, command, stdin=""):
        """Milliseconds of CPU, user and system, and what it printed."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        options = {"cwd": self.root, "env": self.env, "capture_output": True, "text": True}
        done = subprocess.run(command, input=stdin, check=True, **options)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (sum(after[:2]) - sum(before[:2])), done.stdout

    def wired(self, file, event):
        hooks = json.loads((self.root / file).read_text())["hooks"]
        return ["sh", "-c", hooks[event][0]["hooks"][0]["command"]]

    def payload(self, call, event):
        self.calls += 1
        fields = {"cwd": str(self.root), "hook_event_name": event, "permission_mode": "default"}
        text = json.dumps({**call, **fields, "session_id": f"s{self.calls}"})
        return text.replace('"file_path": "', f'"file_path": "{self.root}/')

    def median(self, commands, call, runs, event="PreToolUse"):
        """Of each command, taken in turns after a warm-up; and the first one's output."""
        rounds = [
            [self.run(command, self.payload(call, event)) for command in commands]
            for _ in range(runs + 1)
        ][1:]
        output = rounds[0][0][1]
        assert "runtime.failed" not in output, output
        return [statistics.median(ms for ms, _ in one) for one in zip(*rounds, strict=True)], output


def guards(project, peer, runs):
    ours = project.wired(".claude/settings.json", "PreToolUse")
    commands = [ours, *([[peer, "hook", "--coding-cli"]] if peer else [])]
    (floor,), _ = project.median([["python3", "-I", "-S", "-c", "pass"]], {}, runs)
    print(f"{'Python, doing nothing':<28}{floor:7.1f} ms")
    cold, _ = project.run(ours, project.payload(EVERYDAY["ls"], "PreToolUse"))
    print(f"{'first call, empty cache':<28}{cold:7.1f} ms")
    after = project.wired(".claude/settings.json", "PostToolUse")
    (ms,), _ = project.median([after], EVERYDAY["2 KB write"], runs, "PostToolUse")
    print(f"{'after a 2 KB write':<28}{ms:7.1f} ms")
    met = True
    for name, call in EVERYDAY.items():
        (ms, *theirs), output = project.median(commands, call, runs)
        assert bool(output) == name.startswith("stopped"), output
        beside = "".join(f"   peer {each:5.1f} ms   ratio {ms / each:.2f}" for each in theirs)
        print(f"{name:<28}{ms:7.1f} ms{beside}")
        met &= all(ms / each <= TARGET_RATIO for each in theirs)
    for name, call in LARGE.items():
        (ms,), output = project.median([ours], call, 3)
        print(f"{name:<28}{ms:7.1f} ms   {'stopped' if 'permissionDecision' in output else ''}")
        met &= ms < TARGET_LARGE_MS
    return met


def delivery(folder, runs):
    for rules in (1, 1000):
        project = Project(folder / f"rules{rules}", "codex", rules)
        hook = project.wired(".codex/hooks.json", "PostToolUse")
        (ms,), output = project.median([hook], shell("cat pkg0/a.py"), runs, "PostToolUse")
        assert "Rule 0." in output, output
        print(f"{f'one rule given, of {rules:,}':<28}{ms:7.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--peer", type=os.path.abspath)
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        met = guards(Project(Path(folder, "guards").resolve(), "claude"), args.peer, args.runs)
        delivery(Path(folder).resolve(), args.runs)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
