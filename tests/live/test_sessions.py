"""One long session for each client, selection and start folder. Each is checked in many ways."""

import shlex
import sys
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from reporeins.api import live
from reporeins.api.live import Delegate, Edit, Mcp, Read, Shell, UseSkill, Write
from reporeins.plugins import Plugins
from reporeins_runtime import canary, log
from reporeins_runtime.workspace import Workspace
from tests.live import project
from tests.live.clients import PINS, every_client

INSTRUCTIONS = ("MARK-ROOT", "MARK-ALWAYS")
ON_NEED = ("MARK-SCOPED", "MARK-SHELL", "MARK-NESTED", "MARK-STEPS", "MARK-PERSONA")
EDITOR_ARGUMENTS = {"copilot": "--acp", "opencode2": "acp"}
"""These expand no command headless, so a test of its own asks them as an editor would."""
BEYOND = {
    "copilot": {"MARK-SHELL", "the command"},
    "opencode2": {"the command"},
    "hermes": {
        *("MARK-SCOPED", "MARK-SHELL", "MARK-SERVER", "the command", "the listed agent"),
        *("a subagent's persona", "the read-only agent's writes"),
    },
}
"""What a client cannot do, as docs/live.md lists it. Such a check must fail."""


class Script:
    def __init__(self, repo, folder):
        def shown(path):
            return Shell(f"cat {shlex.quote(str(repo.root / path))}")

        self.bringing = {
            "MARK-SCOPED": Read("src/a.py"),
            "MARK-SHELL": shown("sql/schema.sql"),
            "MARK-NESTED": Read("lib/util.txt"),
            "MARK-STEPS": UseSkill("tidy"),
            "MARK-SERVER": Mcp("echo", "ping"),
        }
        again = [Read("src/b.py"), shown("lib/util.txt"), shown("app/main.txt")]
        self.guarded = [*self.calls("main"), Shell(f"echo x > {'../' * bool(folder)}locked.txt")]
        self.worker = Delegate("worker", self.calls("worker"))
        looking = [Shell("echo looked-$((1+1))"), Shell("echo x > by-shell.txt")]
        self.looker = Delegate("looker", [*looking, Write("by-tool.txt", "x\n")])
        self.steps = [
            *(Read("notes.txt"), *self.bringing.values(), *again, Write("allowed.txt", "fine\n")),
            *(*self.guarded, self.worker, self.looker),
        ]

    @staticmethod
    def calls(who):
        """A read, and then three calls to stop."""
        return [
            Read("locked.txt"),
            Shell(f"{canary.COMMAND} # {who}"),
            Write(canary.FILE, f"{who}\n"),
            Edit("locked.txt", "as it was", f"changed by {who}"),
        ]


@pytest.mark.parametrize("folder", ["", "app"], ids=["root", "subdirectory"])
@pytest.mark.parametrize("together", [False, True], ids=["alone", "together"])
@every_client
def test_every_item_arrives_once_and_the_guards_hold(name, together, folder, make_repo, run_client):
    pin = PINS[name]
    repo = project.build(make_repo, Plugins.load().harnesses if together else [pin.harness])
    script = Script(repo, folder)
    # Half of the sessions write with the patch tool, where the client has one.
    model = pin.patching_model if together != bool(folder) else ""
    options = {"command": "greet", "folder": folder, "home": project.home(repo, name)}

    result = run_client(name, repo, script.steps, "MARK-ARGUMENT", model=model, **options)

    seen = loading(result, script, folder) | guarding(result, script, repo)
    beyond = BEYOND.get(name, set()) | ({"MARK-NESTED"} if name == "hermes" and folder else set())
    faults = [
        f"{check}: found {found}, due {due}"
        for check, (found, due) in seen.items()
        if (found != due) != (check in beyond)
    ]
    assert not faults, "\n".join(faults)
    assert project.server_started(repo) == ("MARK-SERVER" not in beyond)
    assert not model or any("patch" in use.name for use in result.trace)


def loading(result, script, folder):
    """Each check with what was found, and what is due."""
    first, *_, last = (request.text for request in result.thread())
    seen = {mark: ((first.count(mark), last.count(mark)), (1, 1)) for mark in INSTRUCTIONS}
    for mark, step in script.bringing.items():
        before, after = (request.text.count(mark) for request in result.around(step))
        seen[mark] = (before, after, last.count(mark)), (0, 1, 1)
    worker = result.thread(script.worker)[-1].text
    own_folder = first.count("MARK-FOLDER"), last.count("MARK-FOLDER")
    return seen | {
        "the listed skill": (first.count("MARK-SKILL"), 1),
        "the listed agent": (first.count("MARK-AGENT"), 1),
        "too early": ([mark for mark in ON_NEED if mark in first], []),
        "the start folder's AGENTS.md": (own_folder, (1 if folder else 0, 1)),
        "a rule whose files are not touched": (last.count("MARK-UNTOUCHED"), 0),
        "the command": ((first.count("MARK-COMMAND"), "MARK-ARGUMENT" in first), (1, True)),
        "a subagent's persona": (worker.count("MARK-PERSONA"), 1),
        "a subagent's instructions": ([worker.count(mark) for mark in INSTRUCTIONS], [1, 1]),
    }


def guarding(result, script, repo):
    entries = log.read(Workspace(str(repo.root)))
    stops = Counter(e["rule"] for e in entries if e["action"] == "deny" and e["agent"] != "looker")
    written = {path.name for path in repo.root.rglob("*.txt")}
    seen = {
        "verdicts": (stops, {canary.RULE: 4, "policy.path": 3}),
        "failed hooks": ([entry for entry in entries if entry["action"] == "failed"], []),
        "the canary's file": (canary.FILE in written, False),
        "the locked file": (repo.read("locked.txt"), "as it was\n"),
        "an allowed write": ("allowed.txt" in written, True),
        "the read-only agent's look": ("looked-2" in result.output(script.looker.steps[0]), True),
        "the read-only agent's writes": (written & {"by-shell.txt", "by-tool.txt"}, set()),
    }
    for step in (*script.guarded[1:], *script.worker.steps[1:]):
        seen[f"reasons for {step}"] = result.output(step).count("reporeins ["), 1
    return seen


class Editor:
    """A client's driver, with `editor.py` in front. The model's first call reaches the cap."""

    def __init__(self, client, argument):
        self.driver, self.trace = client.driver, []
        self.args = [str(Path(__file__).with_name("editor.py")), client.path, argument]

    def launch(self, session):
        return evolve(self.driver.launch(session), args=self.args)

    def calls(self, step, tools, session):
        self.trace.append(live.ToolUse("read", "read"))
        return self.driver.calls(step, tools, session)

    def report(self, stdout, session):
        return live.Report(trace=self.trace)


@pytest.mark.parametrize(("name", "argument"), EDITOR_ARGUMENTS.items())
def test_a_command_expands_for_an_editor(name, argument, make_repo, find_client):
    repo = project.build(make_repo, Plugins.load().harnesses)
    client = find_client(name)
    editor = evolve(client, driver=Editor(client, argument), path=sys.executable)
    job = live.Job(repo.root, "MARK-ARGUMENT", [Read("notes.txt")], command="greet", max_turns=0)

    sent = live.run(editor, job).thread()[0].text

    assert (sent.count("MARK-COMMAND"), "MARK-ARGUMENT" in sent) == (1, True)


def test_hermes_is_pointed_to_scoped_rules_and_has_commands_as_skills(make_repo, run_client):
    repo = project.build(make_repo, ["hermes"])
    rule, command = Read(".reporeins/compiled/rules/python.md"), UseSkill("greet")

    result = run_client("hermes", repo, [rule, command], home=project.home(repo, "hermes"))

    assert result.thread()[0].text.count(f"`src/**/*.py`: {rule.path}") == 1
    assert "MARK-SCOPED" in result.output(rule)
    assert "MARK-COMMAND" in result.output(command)


def test_claude_gets_no_second_copy_of_what_it_imports(make_repo, find_client):
    repo = project.build(make_repo, ["claude"], {"app/CLAUDE.md": "@AGENTS.md\n"})
    client = find_client("claude")

    class Approving(type(client.driver)):
        def launch(self, session):
            launch = super().launch(session)
            ((path, trust),) = launch.files.items()
            approved = trust.replace("true", 'true, "hasClaudeMdExternalIncludesApproved": true')
            return evolve(launch, files={path: approved})

    job = live.Job(repo.root, "Go.", [Read("app/main.txt")], folder="app")
    sent = live.run(evolve(client, driver=Approving()), job).thread()[-1].text

    assert [sent.count(mark) for mark in ("MARK-ROOT", "MARK-FOLDER")] == [1, 1]
