"""Every harness here passes the suite that a third party's would run."""

from reporeins.testing.conformance import HarnessConformance


class TestClaude(HarnessConformance):
    harness = "claude"


class TestCodex(HarnessConformance):
    harness = "codex"


class TestCopilot(HarnessConformance):
    harness = "copilot"


class TestCursor(HarnessConformance):
    harness = "cursor"

    def shell_call(self, command):
        return {"hook_event_name": "beforeShellExecution", "command": command}


class TestHermes(HarnessConformance):
    harness = "hermes"

    def shell_call(self, command):
        return {"tool_name": "terminal", "tool_input": {"command": command}}


class TestJunie(HarnessConformance):
    harness = "junie"


class TestOpenCode(HarnessConformance):
    harness = "opencode"

    def shell_call(self, command):
        return {"tool": "shell", "input": {"command": command}}
