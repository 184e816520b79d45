"""Every command once, in an order in which each has something to work on."""

import json
import os
import re
import shlex
import tempfile

from tests.benchmarks.measure import run

REPORT = {"status": "partial", "files": [], "verification": [], "memory_sync": "Nothing new."}
FILES = {
    "../judge.yaml": "steps: [{say: No marks.}]",
    "TODO.md": "- [ ] Write the guide\n",
    "../report.json": json.dumps(REPORT),
}
ELSEWHERE = ("init", "adopt")
"""`commands` times them while it sets the project up."""
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "a", "version": "1"},
}
STDIN = {"mcp": {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}}

# `NAME = ...` keeps the id that a command prints, for a later $NAME. `!` marks one that may find
# faults, and `?` one that a human confirms at a terminal.
LINES = """
plugins; schema config; completion bash; detect; compile; check; check --full; list; explain
verify; !doctor; import --dry-run; update --dry-run; feed; uninstall --dry-run; status; dashboard
export claude-plugin --dry-run; catalog check .reporeins; models; models aliases
!eval --static; eval list; !eval report; !eval compare
!eval calibrate --judge-model gpt-5 --judge-harness claude --judge-script ../judge.yaml
check-commit --staged; git-hooks install; git-hooks uninstall
guard test ls; guard log; guard rules; ?allow
task = backlog add Task --paths packages/p0; other = backlog add Other --paths packages/p1
backlog list; backlog show $task; backlog edit $task --priority P1; backlog schema
backlog move $task queued; backlog next; backlog take $task; backlog handoff $task Begun
backlog report $task ../report.json; backlog freeze $task --why Later --reopen Soon
?backlog approve $task closed; spare = backlog add Spare; backlog archive $spare
backlog call backlog_list; backlog sync; mcp
backlog migrate TODO.md; backlog move $other queued
graph build; graph link $other depends $task; graph show $other; graph unlink $other depends $task
!graph check; !gate
git add -A; git commit -qm Tasks
sprint split --yes; sprint repair $other; sprint start; sprint next
question = sprint ask Which; sprint answer $question This; sprint record blocked --note Stuck
sprint status; sprint stop
?away start; away ask Which; away status; away stop; away clear
memory seed long; memory add long Cents; memory show long; memory focus Speed; memory note Seen
memory journal; memory compress; memory friction; memory status; memory context
proposal = memory profile set front expert; memory profile show
a = memory instinct add Retry --evidence 1; b = memory instinct add Wait --evidence 1
c = memory instinct add Log --evidence 1; memory instinct show $a; memory instinct list
memory instinct reinforce $a --evidence 2; memory instinct reinforce $a --evidence 3
memory instinct reinforce $b --evidence 2; memory instinct reinforce $b --evidence 3
memory instinct reinforce $c --evidence 2; memory instinct reinforce $c --evidence 3
memory instinct clusters; memory instinct promote $a $b $c --skill retry --description Retries
memory pending; memory reject $proposal; ?memory approve
doubt = memory instinct add Guess --evidence One; memory instinct contradict $doubt --evidence Two
example = memory example add Sample --source Docs --text Words; memory example show $example
page = memory wiki add Timeout --text Words; memory wiki show $page
memory handoff add Today --text Words; memory handoff show; memory tool set tracker --purpose Tasks
memory example list; memory wiki list; memory handoff list; memory tool list
memory example find Words; memory wiki find Words; memory handoff find Words; memory tool find Tasks
models set fast inherit
new rule one; new agent one; new skill two; new command three; new mcp one; new doc one
new hook one; new adr Cents; new feature Refunds; new prd; new specs; new tests
new plugin one --kind stack
"""
STEP = re.compile(r"\s*(?:(\w+) = )?([!?]?)(.+)")
STEPS = [STEP.fullmatch(step).groups() for step in re.split(r"[;\n]", LINES.strip())]


def tour(root):
    """CPU seconds, by command line."""
    for path, text in FILES.items():
        (root / path).write_text(text)
    seconds, ids = {}, {}
    ours, terminal = os.openpty()
    for name, mark, line in STEPS:
        words = [ids.get(word, word) for word in shlex.split(line)] + ["--json"] * bool(name)
        if words[0] == "git":
            run(words, root)
            continue
        if mark == "?":
            os.write(ours, b"closed\n" if "closed" in words else b"yes\n")
        with tempfile.TemporaryFile() as output:
            given = terminal if mark == "?" else f"{json.dumps(STDIN.get(line, {}))}\n".encode()
            codes = (0, 1) if mark == "!" else (0,)
            seconds[line] = run(["reporeins", *words], root, given, codes, output).cpu
            if name:
                output.seek(0)
                ids[f"${name}"] = json.load(output)["id"]
    os.close(ours)
    os.close(terminal)
    return seconds
