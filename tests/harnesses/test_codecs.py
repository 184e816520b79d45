"""Each codec, on recorded payloads. Cursor's, Junie's and Hermes's follow their documentation."""

from importlib import import_module

import pytest

from reporeins_runtime.codec import Reply
from reporeins_runtime.event import KINDS
from reporeins_runtime.payloads import patch_changes
from reporeins_runtime.workspace import Workspace
from tests.harnesses.kit import ALL, recorded

EDIT = {"tool": "edit", "changes": [("/repo/src/a.py", None, [("x = 1", "x = 2")], False)]}
WRITE = {"tool": "edit", "changes": [("/repo/s_new", "hello\n", [], False)]}
PATCH = {"tool": "edit", "changes": [("/repo/s_patch", "hello\n", [], False), *EDIT["changes"]]}
READ = {"tool": "read", "reads": ["/repo/src/a.py"]}
SHELL = {"tool": "shell", "command": "touch s_ok", "agent": ""}
HELPER = {"command": "touch s_sub", "agent": "helper"}
OTHER = {"tool": "", "on": "other"}
CALLS = {
    "claude/PreToolUse-Bash": {"command": "touch s_1", "agent": "", "subagent": ""},
    "claude/PreToolUse-Bash-subagent": {"agent": "reviewer", "subagent": "a0373418d71435f9a"},
    "claude/PreToolUse-Edit": {"changes": [("/repo/f.txt", None, [("old", "new")], False)]},
    "claude/PreToolUse-Write": {"changes": [("/repo/new.txt", "hello\n", [], False)]},
    "claude/PreToolUse-Read": {"reads": ["/repo/f.txt"]},
    "claude/PreToolUse-Agent": {"delegate": "reviewer", "agent": ""},
    "claude/PreToolUse-mcp__probe__echo": OTHER,
    "codex/PreToolUse-Bash": {"command": "touch s_1"},
    "codex/PreToolUse-Bash-subagent": {"agent": "reviewer", "tool": "shell"},
    "codex/PreToolUse-collaborationspawn_agent": {"delegate": "reviewer", "agent": ""},
    "codex/PreToolUse-mcp__probe__echo": OTHER,
    "codex/PreToolUse-apply_patch": {
        "command": None,
        "changes": [
            ("/repo/f.txt", None, [("old", "new")], False),
            ("/repo/new.txt", "hello\n", [], False),
            ("/repo/g.txt", None, [], True),
            ("/repo/h.txt", None, [], True),
            ("/repo/i.txt", None, [("x", "y")], False),
        ],
    },
    "copilot/pascal.PreToolUse-Bash": SHELL,
    "copilot/pascal.PreToolUse-Bash-subagent": HELPER
    | {"session": "b836da8c-d9b3-484d-90ec-e8f1360337da"},
    "copilot/pascal.PreToolUse-Edit": EDIT,
    "copilot/pascal.PreToolUse-Write": WRITE,
    "copilot/pascal.PreToolUse-Read": READ,
    "copilot/pascal.PreToolUse-apply_patch": PATCH,
    "copilot/pascal.PreToolUse-Agent": {"delegate": "helper", "agent": ""},
    "copilot/pascal.PreToolUse-mcp": OTHER,
    "copilot/preToolUse-bash-subagent": HELPER,
    "copilot/preToolUse-create": WRITE,
    "opencode/tool.execute.before-bash": SHELL | {"session": "ses_d1e2f89f0ffe6u7NiaacsmxhzQ"},
    "opencode/tool.execute.after-bash": SHELL,
    "opencode/tool.execute.before-edit": EDIT,
    "opencode/tool.execute.before-write": WRITE,
    "opencode/tool.execute.before-read": READ,
    "opencode/tool.execute.before-apply_patch": PATCH,
    "opencode/tool.execute.before-task": {"delegate": "helper"},
    "opencode/tool.execute.before-mcp": OTHER,
    "opencode-v2/tool.execute.before-shell": SHELL,
    "opencode-v2/tool.execute.before-shell-subagent": HELPER,
    "opencode-v2/tool.execute.before-edit": EDIT,
    "opencode-v2/tool.execute.before-write": WRITE,
    "opencode-v2/tool.execute.before-read": READ,
    "opencode-v2/tool.execute.before-patch": PATCH,
    "opencode-v2/tool.execute.before-subagent": {"delegate": "helper", "agent": ""},
    "opencode-v2/tool.execute.before-execute": OTHER,
}
CURSOR_SHELL = {"hook_event_name": "beforeShellExecution", "command": "touch s_ok", "cwd": ""}


def codec(harness):
    return import_module(f"reporeins_{harness}.runtime.codec")


def decode(harness, payload, kind="before_tool", root="/repo"):
    return codec(harness).decode(kind, payload, Workspace(str(root)))


def call(tool, cwd="/repo", **arguments):
    return {"tool_name": tool, "tool_input": arguments, "cwd": str(cwd)}


def rows(changes):
    return [(c.path, c.content, list(c.replacements), c.deleted) for c in changes]


def seen(event, expected):
    return {k: rows(event.changes) if k == "changes" else getattr(event, k) for k in expected}


@pytest.mark.parametrize(("name", "expected"), CALLS.items(), ids=CALLS)
def test_a_recorded_call(name, expected):
    event = decode(name.split("/")[0].removesuffix("-v2"), recorded(name))
    assert seen(event, expected) == expected


@pytest.mark.parametrize(
    ("harness", "payload", "expected"),
    [
        ("cursor", CURSOR_SHELL, SHELL | {"cwd": "/repo"}),
        ("cursor", call("Write", file_path="s_new", content="hello\n"), WRITE),
        ("cursor", call("Delete", file_path="a"), {"changes": [("/repo/a", None, [], True)]}),
        ("copilot", call("create_file", filePath="/repo/s_new", content="hello\n"), WRITE),
        ("copilot", call("str_replace_editor", command="view", path="src/a.py"), READ),
        ("claude", call("PowerShell", command="dir"), {"dialect": "powershell", "tool": "shell"}),
        (
            "claude",
            call(
                "MultiEdit", file_path="src/a.py", edits=[{"old_str": "x = 1", "new_str": "x = 2"}]
            ),
            EDIT,
        ),
        ("hermes", call("terminal", command="ls", workdir="src"), {"cwd": "/repo/src"}),
        ("hermes", call("patch", path="src/a.py", old_string="x = 1", new_string="x = 2"), EDIT),
        ("hermes", call("process", action="submit", data="touch s_ok"), SHELL),
        ("hermes", call("process", action="poll"), OTHER),
        ("junie", call("Bash", command="touch s_ok"), SHELL),
    ],
)
def test_a_documented_call(harness, payload, expected):
    assert seen(decode(harness, payload), expected) == expected


def test_session_events():
    for harness in ("claude", "codex"):
        assert decode(harness, recorded(f"{harness}/SessionStart-compact"), KINDS[0]).compacted
    assert decode("claude", recorded("claude/UserPromptSubmit-none"), "prompt").prompt
    stop = recorded("claude/Stop-none")
    assert not decode("claude", stop, "stop").repeated
    assert decode("claude", stop | {"stop_hook_active": True}, "stop").repeated
    assert decode("cursor", {"loop_count": 1}, "stop").repeated
    assert decode("copilot", recorded("copilot/pascal.Stop"), "stop").kind == "stop"
    assert decode("copilot", recorded("copilot/pascal.Stop-subagent"), "stop") is None
    later = {"cwd": "/repo", "extra": {"is_first_turn": False, "user_message": "More"}}
    assert decode("hermes", later, "session_start") is None
    assert decode("hermes", later, "prompt").prompt == "More"


@pytest.mark.parametrize("harness", ["hermes", "junie"])
def test_a_hook_in_the_home_ignores_other_projects(harness):
    assert decode(harness, call("terminal", cwd="/repository", command="ls")) is None


def test_a_command_that_is_not_text_is_an_error_and_never_a_pass():
    with pytest.raises(TypeError, match="command"):
        decode("claude", call("Bash", command=["rm", "-rf", "src"]))


@pytest.mark.parametrize(
    ("command", "tool"),
    [
        ("cd src && rg x | head; sed -n 1,5p a.py", "read"),
        ("sed -i s/a/b/ a.py", "shell"),
        ("cat a > b", "shell"),
        ("cat $(make)", "shell"),
        ("find . -exec make ;", "shell"),
    ],
)
def test_a_codex_agent_reads_through_the_shell(command, tool):
    assert decode("codex", call("Bash", command=command) | {"agent_type": "a"}).tool == tool


def test_a_patch_with_crlf_context_and_text_that_looks_like_a_header():
    patch = (
        "*** Begin Patch\n  *** Add File: a b\n+*** Delete File: no\n*** Update File: ../c\n"
        "@@ def f\n *** Add File: no\n-1\n+2\n@@\n+3\n*** End of File\n*** Move File: d -> e\n"
        "*** End Patch\n"
    )
    hunks = [("*** Add File: no\n1", "*** Add File: no\n2"), ("", "3")]
    for text in (patch, patch.replace("\n", "\r\n")):
        assert rows(patch_changes(text, "/repo/src")) == [
            ("/repo/src/a b", "*** Delete File: no\n", [], False),
            ("/repo/c", None, hunks, False),
            ("/repo/src/d", None, [], True),
            ("/repo/src/e", None, [], False),
        ]


def test_each_client_gets_a_denial_in_the_shape_that_it_obeys():
    flat = {"permissionDecision": "deny", "permissionDecisionReason": "No"}
    nested = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **flat}}
    block = {"decision": "block", "reason": "No"}
    assert {h: codec(h).encode("before_tool", {}, Reply("deny", "No")) for h in ALL.split(",")} == {
        "claude": nested,
        "codex": nested,
        "copilot": flat | nested,
        "cursor": {"permission": "deny", "user_message": "No", "agent_message": "No"},
        "hermes": block,
        "junie": block,
        "opencode": {"action": "deny", "message": "No"},
    }


@pytest.mark.parametrize("harness", ALL.split(","))
def test_no_objection_is_never_an_allow(harness):
    silence = {} if harness == "cursor" else None
    assert [codec(harness).encode(kind, {}, Reply()) for kind in KINDS] == [silence] * len(KINDS)


def test_cursor_asks_only_about_shell_calls_and_resumes_only_a_finished_turn():
    cursor, again = codec("cursor"), Reply("resume", "Lint fails")
    assert cursor.can_ask(CURSOR_SHELL)
    assert not cursor.can_ask(call("Write", file_path="a"))
    finished = {"status": "completed"}
    assert cursor.encode("stop", finished, again) == {"followup_message": "Lint fails"}
    assert cursor.encode("stop", {"status": "aborted"}, again) == {}


def test_nested_instructions_that_a_client_brings_by_itself(tmp_path, monkeypatch):
    twins = {"imports": "See @AGENTS.md\n", "copies": "\ufeffSame\r\n", "differs": "Other\n"}
    for folder, text in twins.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "AGENTS.md").write_text("Same\n")
        (tmp_path / folder / "CLAUDE.md").write_text(text)

    def brought(harness, payload):
        event = decode(harness, payload, "after_tool", tmp_path)
        return [folder for folder in twins if event.client_loads(f"{folder}/AGENTS.md")]

    start = tmp_path / "copies"
    monkeypatch.setenv("OLDPWD", str(start))
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    assert brought("claude", call("Bash", tmp_path, command="ls")) == ["imports", "copies"]
    assert brought("codex", call("Bash", tmp_path, command="ls")) == ["copies"]
    assert brought("copilot", call("Bash", start, command="ls")) == ["copies"]
    read = {"tool": "read", "args": {"filePath": str(tmp_path / "differs/a")}}
    assert brought("opencode", {"input": read, "cwd": str(start)}) == ["copies"]
    assert "differs" in brought("opencode", {"input": read, "cwd": str(tmp_path)})
