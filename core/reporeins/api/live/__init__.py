"""Runs real clients headless, against a scripted model or the user's own.

client = find(driver_of(harness))
result = run(client, Job(root, "Fix it", script=[Shell("ls"), Say("Done")]))
"""

from reporeins.api.live.driver import (
    Call,
    Driver,
    Job,
    Launch,
    Report,
    Session,
    ToolUse,
    can_sandbox,
    driver_of,
    json_file,
    json_lines,
)
from reporeins.api.live.model import Request
from reporeins.api.live.process import Exit, can_isolate
from reporeins.api.live.runner import Client, Result, find, run, shell
from reporeins.api.live.steps import (
    Action,
    Delegate,
    Edit,
    Fail,
    Mcp,
    Read,
    Say,
    Shell,
    Step,
    UseSkill,
    When,
    Write,
    load_script,
)

__all__ = [
    "Action",
    "Call",
    "Client",
    "Delegate",
    "Driver",
    "Edit",
    "Exit",
    "Fail",
    "Job",
    "Launch",
    "Mcp",
    "Read",
    "Report",
    "Request",
    "Result",
    "Say",
    "Session",
    "Shell",
    "Step",
    "ToolUse",
    "UseSkill",
    "When",
    "Write",
    "can_isolate",
    "can_sandbox",
    "driver_of",
    "find",
    "json_file",
    "json_lines",
    "load_script",
    "run",
    "shell",
]
