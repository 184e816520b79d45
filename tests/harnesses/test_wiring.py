"""The wired commands, run as the clients run them. The guarded command is only ever data."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from reporeins.api.wiring import CANNOT_START
from reporeins.testing import unavailable
from tests.harnesses.kit import ALL, recorded

RISKY = "git reset HEAD && git push --force"
STOPPED = "[git.force-push]"
FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/reporeins.json",
}
SHELL_CALLS = {
    "claude": "claude/PreToolUse-Bash",
    "codex": "codex/PreToolUse-Bash",
    "copilot": "copilot/pascal.PreToolUse-Bash",
}
CURSOR_CALL = {"cursor_version": "2", "tool_name": "Shell", "tool_input": {"command": RISKY}}


@pytest.fixture
def repo(make_repo, tmp_path, monkeypatch):
    """At an awkward path, with only `sh` and `python3` for hooks to find."""
    repo = make_repo({"sub/dir/a.txt": ""}, name="A B's $x/repo")
    repo.init(harness=ALL)
    (tmp_path / "bin").mkdir()
    for name, target in {"python3": sys.executable, "sh": shutil.which("sh")}.items():
        (tmp_path / "bin" / name).symlink_to(target)
    monkeypatch.setenv("HOOK_PATH", str(tmp_path / "bin"))
    return repo


def remove_python():
    Path(os.environ["HOOK_PATH"], "python3").unlink()


def fire(command, cwd, payload, **env):
    argv = ["sh", "-c", command] if isinstance(command, str) else command
    env = {"PATH": os.environ["HOOK_PATH"], "HOME": os.environ["HOME"], **env}
    text = json.dumps(payload)
    return subprocess.run(argv, cwd=cwd, env=env, input=text, capture_output=True, text=True)


def handler(repo, harness, event="PreToolUse"):
    (group,) = json.loads(repo.read(FILES[harness]))["hooks"][event]
    return group.get("hooks", [group])[0]


def command(repo, harness, event="PreToolUse"):
    found = handler(repo, harness, event)
    return found.get("bash") or found["command"]


def risky(repo, name):
    return recorded(name, repo.root) | {"tool_input": {"command": RISKY}}


def test_guards_start_from_any_folder_a_worktree_and_a_crlf_clone(repo):
    repo.commit()
    repo.git("worktree", "add", "-q", "../tree")
    clone = repo.clone(crlf=True)
    for harness, name in SHELL_CALLS.items():
        for root in (repo.root, repo.root.with_name("tree"), clone.root):
            done = fire(command(clone, harness), root / "sub/dir", risky(repo, name))
            assert (done.returncode, STOPPED in done.stdout) == (0, True), (harness, done.stderr)
    start, payload = str(repo.root / "sub"), risky(repo, SHELL_CALLS["claude"])
    assert STOPPED in fire(command(repo, "claude"), "/", payload, CLAUDE_PROJECT_DIR=start).stdout
    clone.run("check").ok()


@pytest.mark.parametrize("missing", ["python", "launcher"])
def test_a_guard_that_cannot_start_stops_the_call_and_other_hooks_do_not(repo, missing):
    remove_python() if missing == "python" else (repo.root / ".reporeins/run.py").unlink()
    for harness, name in SHELL_CALLS.items():
        done = fire(command(repo, harness), repo.root, recorded(name))
        assert (done.returncode, done.stderr) == (2, f"{CANNOT_START}\n")
        assert fire(command(repo, harness, "Stop"), repo.root, {}).returncode == 0
    assert json.loads(done.stdout)["permissionDecisionReason"] == CANNOT_START  # Copilot's


def test_claudes_local_copy_is_identical_ignored_and_idle_on_a_branch_without_reporeins(repo):
    wired = json.loads(repo.read(FILES["claude"]))
    assert json.loads(repo.read(".claude/settings.local.json")) == wired
    repo.git("check-ignore", ".claude/settings.local.json")
    shutil.rmtree(repo.root / ".reporeins")
    done = fire(command(repo, "claude"), repo.root, recorded(SHELL_CALLS["claude"]))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_claudes_hook_judges_another_clients_call_only_if_that_has_no_hook(repo):
    calls = [risky(repo, "copilot/claudeSettings.PreToolUse-Bash"), CURSOR_CALL]
    assert [fire(command(repo, "claude"), repo.root, call).stdout for call in calls] == ["", ""]
    repo.init(harness="claude")
    for call in calls:
        assert STOPPED in fire(command(repo, "claude"), repo.root, call).stdout


def test_cursors_file_survives_its_parser_and_a_pass_is_not_silence(repo):
    text = repo.read(".cursor/hooks.json")
    assert "//" not in text
    assert "/*" not in text
    config = json.loads(text)
    assert config["version"] == 1
    (hook,) = config["hooks"]["beforeShellExecution"]
    assert hook["failClosed"] is True
    call = {"hook_event_name": "beforeShellExecution", "cwd": str(repo.root)}
    assert json.loads(fire(hook["command"], repo.root, call | {"command": "ls"}).stdout) == {}
    answer = json.loads(fire(hook["command"], repo.root, call | {"command": RISKY}).stdout)
    assert answer["permission"] == "ask"
    assert STOPPED in answer["user_message"]


def test_the_powershell_form(repo):
    pwsh = shutil.which("pwsh")
    if not pwsh:
        pytest.skip("PowerShell is not installed")
    argv = [pwsh, "-NoProfile", "-Command", handler(repo, "copilot")["powershell"]]
    payload = risky(repo, SHELL_CALLS["copilot"])
    env = {name: value for name, value in os.environ.items() if name.startswith("DOTNET_")}
    env |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    assert STOPPED in fire(argv, repo.root / "sub/dir", payload, **env).stdout
    (repo.root / ".reporeins/run.py").unlink()
    done = fire(argv, repo.root, payload, **env)
    assert done.returncode == 2
    assert json.loads(done.stdout)["permissionDecisionReason"] == CANNOT_START


def test_the_opencode_plugin_serves_both_versions_and_fails_closed(repo):
    node = shutil.which("node") or unavailable("Node.js is not installed")
    shutil.copy(repo.root / ".opencode/plugins/reporeins.js", repo.root / ".opencode/plugins/a.mjs")
    script = """
        import plugin from "./.opencode/plugins/a.mjs"
        import { readFileSync } from "node:fs"
        const [first, after, second] = JSON.parse(readFileSync(0, "utf8"))
        const hooks = {}, hook = (name, run) => { hooks[name] = run }, get = async () => ({})
        const event = { subscribe: () => [] }
        await plugin.setup({ tool: { hook }, session: { hook, get }, event })
        Object.assign(hooks, await plugin.server({ client: { session: { get } }, directory: "." }))
        const said = (call) => call.then(() => "ran", (error) => error.message)
        console.log(JSON.stringify([
          await said(hooks["tool.execute.before"](first.input, first.output)),
          await said(hooks["execute.before"](second)),
          await said(hooks["tool.execute.after"](after.input, after.output)),
        ]))
    """
    first = recorded("opencode/tool.execute.before-bash") | {"output": {"args": {"command": RISKY}}}
    second = recorded("opencode-v2/tool.execute.before-shell") | {"input": {"command": RISKY}}
    calls = [first, recorded("opencode/tool.execute.after-mcp"), second]

    def answers():
        done = fire([node, "--input-type=module", "-e", script], repo.root, calls)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    assert [STOPPED in answer for answer in answers()] == [True, True, False]
    remove_python()
    assert answers() == [CANNOT_START, CANNOT_START, "ran"]


def test_home_is_wired_only_on_request_for_this_project_and_reversibly(repo, make_repo):
    home, other = Path.home(), make_repo()
    assert os.listdir(home) == [".gitconfig"]
    (home / ".hermes").mkdir()
    config, own = home / ".hermes/config.yaml", "# mine\nskills:\n  external_dirs: []\n"
    config.write_text(own)
    repo.run("compile", "--user").ok()

    hermes = shlex.split(YAML().load(config)["hooks"]["pre_tool_call"][0]["command"])
    (group,) = json.loads((home / ".junie/config.json").read_text())["hooks"]["PreToolUse"]

    def answer(argv, tool, root):
        call = {"tool_name": tool, "tool_input": {"command": RISKY}, "cwd": str(root)}
        return json.loads(fire(argv, root, call).stdout or "{}")

    assert answer(hermes, "terminal", repo.root / "sub")["decision"] == "block"
    assert answer(group["hooks"][0]["command"], "Bash", repo.root)["decision"] == "ask"
    assert answer(hermes, "terminal", other.root) == {}
    remove_python()
    assert answer(hermes, "terminal", repo.root) == {"decision": "block", "reason": CANNOT_START}
    assert answer(hermes, "terminal", other.root) == {}

    repo.run("uninstall", "--yes").ok()
    assert config.read_text() == own
    assert not (home / ".junie/config.json").exists()
