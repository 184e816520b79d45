"""reporeins beside rulesync and ruler, compiling one corpus for four harnesses.

    python -m tests.benchmarks.compile [RUNS]

It installs the bundle, and both peers from npm.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.measure import installed, median, run

PEERS = Path.home() / ".cache/reporeins-peers"
PACKAGES = ("rulesync@17.0.0", "@intellectronica/ruler@0.3.44")
CASES = ("cold", "nothing changed", "one rule edited", "check", "check in a clone")
TARGETS = {(10, 10): (0.40, 0.15, 0.25, 0.15, 0.15), (1000, 100): (0.30, 0.06, 0.10, 0.06, 0.06)}
INIT = ["init", "--yes", "--profile", "core", "--harness", "claude,copilot,cursor,opencode"]
RULESYNC, RULER = (str(PEERS / "node_modules/.bin" / name) for name in ("rulesync", "ruler"))
COMMANDS = {
    "reporeins": (["reporeins", *INIT], ["reporeins", "compile"], ["reporeins", "check"]),
    "rulesync": ([RULESYNC, "generate"], [RULESYNC, "generate"], [RULESYNC, "generate", "--check"]),
    "ruler": ([RULER, "apply"], [RULER, "apply"], [RULER, "apply", "--dry-run"]),
}


def text(subject, count):
    points = (
        f"- Point {n} on {subject}: name the failing input in each error." for n in range(count)
    )
    return "\n".join([f"# On {subject}", "", *points, ""])


def corpus(tool, rules, skills):
    """Rules of 12 lines, scoped to 20 folders; skills of 40 lines, with one resource each."""
    intro = text("the project", 1)
    agents = ["copilot", "cursor", "opencode"]
    files = {
        "reporeins": {"AGENTS.md": intro},
        "rulesync": {
            ".rulesync/rules/intro.md": f"---\nroot: true\ntargets: ['*']\n---\n{intro}",
            "rulesync.jsonc": json.dumps(
                {"targets": ["claudecode", *agents], "features": ["rules", "skills"]}
            ),
        },
        "ruler": {
            ".ruler/AGENTS.md": intro,
            ".ruler/ruler.toml": f"default_agents = {json.dumps(['claude', *agents])}\n",
        },
    }[tool]
    files |= {f"src/part{n}/index.ts": "export {}\n" for n in range(20)}
    for n in range(rules):
        scope = f"---\ndescription: Rule {n}\nglobs: ['src/part{n % 20}/**/*.ts']\n---\n"
        files[rule_path(tool, n)] = ("" if tool == "ruler" else scope) + text(f"rule {n}", 12)
    for n in range(skills):
        front = f"---\nname: skill{n}\ndescription: For job {n}.\n---\n"
        files[f".{tool}/skills/skill{n}/SKILL.md"] = front + text(f"job {n}", 40)
        files[f".{tool}/skills/skill{n}/references/more.md"] = text(f"details {n}", 10)
    return files


def rule_path(tool, number):
    return f".ruler/rule{number}.md" if tool == "ruler" else f".{tool}/rules/rule{number}.md"


def one_round(tool, size, folder):
    project, clone = folder / "project", folder / "clone"
    for name, content in corpus(tool, *size).items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(content)
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    first, again, check = COMMANDS[tool]
    costs = [run(first, project), run(again, project)]
    with open(project / rule_path(tool, 3), "a") as rule:
        rule.write("- One more point.\n")
    costs += [run(again, project), run(check, project)]
    shutil.copytree(project, clone, ignore=shutil.ignore_patterns("local", "*.local.json"))
    return [*costs, run(check, clone)]


def report(size, costs):
    print(f"\n{size[0]} rules x {size[1]} skills: CPU seconds, and our share of rulesync's")
    print(f"{'':18}{'reporeins':>10}{'rulesync':>10}{'ruler':>8}{'share':>8}{'target':>8}")
    for case, target in zip(CASES, TARGETS[size], strict=True):
        ours, rulesync, ruler = (median(costs[tool, case]).cpu for tool in COMMANDS)
        share = ours / rulesync
        row = f"{case:18}{ours:10.3f}{rulesync:10.3f}{ruler:8.3f}{share:8.3f}{target:8.2f}"
        print(row + "  missed" * (share > target))
    for case in CASES[-2:]:
        share = median(costs["reporeins", case]).cpu / median(costs["ruler", case]).cpu
        row = f"{f'{case}, over the dry run of ruler':46}{share:8.3f}{0.5:8.2f}"
        print(row + "  missed" * (share > 0.5))
    ours, rulesync, ruler = (max(median(costs[t, c]).megabytes for c in CASES) for t in COMMANDS)
    row = f"{'peak MB':18}{ours:10.0f}{rulesync:10.0f}{ruler:8.0f}{ours / rulesync:8.3f}{0.5:8.2f}"
    print(row + "  missed" * (ours / rulesync > 0.5))


@installed()
def main(runs=3):
    if not Path(RULESYNC).exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", PEERS, *PACKAGES], check=True)
    for size in TARGETS:
        costs = defaultdict(list)
        for tool in [*COMMANDS] * runs:
            with tempfile.TemporaryDirectory() as folder:
                for case, cost in zip(CASES, one_round(tool, size, Path(folder)), strict=True):
                    costs[tool, case].append(cost)
        report(size, costs)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
