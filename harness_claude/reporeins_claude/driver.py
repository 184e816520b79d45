"""Runs Claude Code headless."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reporeins.api import live
from reporeins.api.live import Call, Launch, Report, Session, ToolUse

KINDS = {
    "Read": "read",
    **dict.fromkeys(("Grep", "Glob"), "search"),
    **dict.fromkeys(("Edit", "Write", "NotebookEdit"), "edit"),
    **dict.fromkeys(("Bash", "PowerShell"), "shell"),
    **dict.fromkeys(("WebFetch", "WebSearch"), "web"),
    "Agent": "delegate",
    "Skill": "skill",
}
READING = "Read,Grep,Glob,Skill"
QUIET = (
    "DISABLE_TELEMETRY",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
)
SERVERS = {"**/.mcp.json": "", "**/.claude-plugin/plugin.json": "mcpServers"}


class Claude:
    program = "claude"
    install = "npm install --global @anthropic-ai/claude-code"
    keys: tuple[str, ...] = (
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "ANTHROPIC_BASE_URL",
        "CLAUDE_CODE_OAUTH_TOKEN",
    )
    reports_cost = True
    settings = ".claude"
    servers: Mapping[str, str] = SERVERS

    def sandbox(self) -> str:
        return "Claude Code's sandbox" if live.can_sandbox("socat") else ""

    def launch(self, session: Session) -> Launch:
        job = session.job
        args = ["-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"]
        if job.read_only:
            args += ["--tools", READING, "--strict-mcp-config", "--allowedTools", READING]
        else:
            # `acceptEdits` approves edits inside the project only; allowing Edit would not.
            servers = live.json_file(job.root / ".mcp.json").get("mcpServers", ())
            allowed = ["Bash", "PowerShell", "Agent", READING, *(f"mcp__{n}" for n in servers)]
            args += ["--permission-mode", "acceptEdits", "--allowedTools", ",".join(allowed)]
        if job.folder:
            args += ["--add-dir", str(job.root)]
        if job.sandbox and self.sandbox():
            confined = {"enabled": True, "allowUnsandboxedCommands": False}
            args += ["--settings", json.dumps({"sandbox": confined})]
        options = {"model": job.model, "max-turns": job.max_turns, "max-budget-usd": job.max_cost}
        args += [f"--{name}={value}" for name, value in options.items() if value not in ("", None)]
        env = dict.fromkeys(QUIET, "1") | {
            "CLAUDE_CONFIG_DIR": str(session.home / ".claude"),
            "CLAUDE_CODE_TMPDIR": str(session.home.with_name("tmp")),
        }
        if session.url:
            env |= {"ANTHROPIC_BASE_URL": session.url, "ANTHROPIC_API_KEY": "dummy"}
        trust = {"projects": {job.root.as_posix(): {"hasTrustDialogAccepted": True}}}
        prompt = f"/{job.command} {job.prompt}" if job.command else job.prompt
        return Launch(args, env, prompt, {".claude/.claude.json": json.dumps(trust)})

    def calls(self, step: live.Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        match step:
            case live.Shell(command):
                return [Call("Bash", {"command": command})]
            case live.Read(path):
                return [Call("Read", {"file_path": session.path(path)})]
            case live.Write(path, content):
                return [Call("Write", {"file_path": session.path(path), "content": content})]
            case live.Edit(path, old, new):
                change = {"file_path": session.path(path), "old_string": old, "new_string": new}
                return [Call("Edit", change)]
            case live.UseSkill(name):
                return [Call("Skill", {"skill": name})]
            case live.Mcp(server, tool, arguments):
                return [Call(f"mcp__{server}__{tool}", arguments)]
            case live.Delegate(agent, _, prompt):
                task = {"subagent_type": agent, "description": agent, "prompt": prompt}
                return [Call("Agent", task | {"run_in_background": False})]

    def report(self, stdout: str, session: Session) -> Report:
        events = live.json_lines(stdout)
        start = next((event for event in events if event.get("subtype") == "init"), {})
        end = [{}, *(event for event in events if event.get("type") == "result")][-1]
        used = end.get("modelUsage", {}).values()
        sent = ("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
        failed = end.get("is_error", False)
        return Report(
            text="" if failed else end.get("result", ""),
            trace=_trace(events),
            model=start.get("model", ""),
            input_tokens=sum(model.get(key, 0) for model in used for key in sent),
            output_tokens=sum(model.get("outputTokens", 0) for model in used),
            cost=end.get("total_cost_usd"),
            error=(end.get("result") or end.get("subtype", "error")) if failed else "",
            capped=end.get("subtype", "").startswith("error_max_"),
        )


def _trace(events: list[dict[str, Any]]) -> list[ToolUse]:
    said = [e["message"]["content"] for e in events if e.get("type") in ("assistant", "user")]
    blocks = [block for content in said if isinstance(content, list) for block in content]
    results = {block["tool_use_id"]: block for block in blocks if block["type"] == "tool_result"}
    trace = []
    for call in (block for block in blocks if block["type"] == "tool_use"):
        result = results.get(call["id"], {})
        output = result.get("content", "")
        if isinstance(output, list):
            output = "\n".join(part.get("text", "") for part in output)
        failed = result.get("is_error", False)
        trace.append(ToolUse.of(KINDS, call["name"], call["input"], output, failed))
    return trace


DRIVER: live.Driver = Claude()
