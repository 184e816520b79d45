"""Copilot's hook file."""

import json

from reporeins.api import Change, File, wiring
from reporeins.api.project import Build
from reporeins_runtime.payloads import EVENTS

REFUSAL = {"permissionDecision": "deny", "permissionDecisionReason": wiring.CANNOT_START}


def wire(build: Build) -> list[Change]:
    """Events are spelled in PascalCase, which gives the payload that VS Code sends too."""
    hooks = {
        event: [
            {
                "type": "command",
                "bash": wiring.posix("copilot", kind, "COPILOT_PROJECT_DIR", REFUSAL),
                "powershell": wiring.powershell("copilot", kind, REFUSAL),
                "timeoutSec": wiring.timeout(build, kind),
            }
        ]
        for kind, event in EVENTS.items()
    }
    text = json.dumps({"version": 1, "hooks": hooks}, indent=2) + "\n"
    return [File(".github/hooks/reporeins.json", text)]
