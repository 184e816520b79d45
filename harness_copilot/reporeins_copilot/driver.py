"""Runs Copilot CLI headless."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reporeins.api import live
from reporeins.api.live import Call, Launch, Report, Session, ToolUse

KINDS = {
    "view": "read",
    **dict.fromkeys(("grep", "rg", "glob"), "search"),
    **dict.fromkeys(("create", "edit", "apply_patch"), "edit"),
    **dict.fromkeys(("bash", "powershell"), "shell"),
    **dict.fromkeys(("web_fetch", "web_search"), "web"),
    "task": "delegate",
    "skill": "skill",
}
READING = "view,grep,rg,glob,skill"
SANDBOX_HELPERS = ("slirp4netns", "iptables", "ip6tables", "nsenter")
USAGE = "usage.json"
SERVERS = {"**/.mcp.json": "", "**/.github/mcp.json": "", "**/plugin.json": "mcpServers"}


class Copilot:
    program = "copilot"
    install = "npm install --global @github/copilot"
    keys: tuple[str, ...] = (
        "COPILOT_GITHUB_TOKEN",
        "COPILOT_PROVIDER_TYPE",
        "COPILOT_PROVIDER_BASE_URL",
        "COPILOT_PROVIDER_API_KEY",
    )
    reports_cost = False
    settings = ".copilot"
    servers: Mapping[str, str] = SERVERS

    def sandbox(self) -> str:
        return "Copilot's sandbox" if live.can_sandbox(*SANDBOX_HELPERS) else ""

    def launch(self, session: Session) -> Launch:
        job = session.job
        # Only the interactive client expands `/name`; headless, the model loads the skill.
        prompt = f"/{job.command} {job.prompt}" if job.command else job.prompt
        args = ["--allow-all-tools", "--disable-client-telemetry"]
        args += ["--disable-builtin-mcps", "--output-format", "json"]
        args += ["--usage-output-file", str(session.home / USAGE)]
        if job.folder:  # `--add-dir ROOT` would tell hooks that commands run at the root
            args.append("--allow-all-paths")
        if job.read_only:
            args.append(f"--available-tools={READING}")
        if job.sandbox and self.sandbox():
            args.append("--sandbox")
        env = {"COPILOT_AUTO_UPDATE": "false", "COPILOT_HOME": str(session.home / ".copilot")}
        if job.model or session.url:
            env["COPILOT_MODEL"] = job.model or "scripted"
        if session.url:
            env |= {
                "COPILOT_OFFLINE": "true",
                "COPILOT_PROVIDER_TYPE": "openai",
                "COPILOT_PROVIDER_BASE_URL": f"{session.url}/v1",
                "COPILOT_PROVIDER_API_KEY": "dummy",
            }
        trust = json.dumps({"trustedFolders": [str(job.root)]})
        return Launch(args, env, prompt, {".copilot/config.json": trust})

    def calls(self, step: live.Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        match step:
            case live.Shell(command):
                shell = "powershell" if "powershell" in tools else "bash"
                return [Call(shell, {"command": command, "description": "Run a command"})]
            case live.Read(path):
                return [Call("view", {"path": session.path(path)})]
            case live.Write() | live.Edit() if "apply_patch" in tools:
                return [Call("apply_patch", step.patch(session.path(step.path)))]
            case live.Write(path, content):
                return [Call("create", {"path": session.path(path), "file_text": content})]
            case live.Edit(path, old, new):
                return [Call("edit", {"path": session.path(path), "old_str": old, "new_str": new})]
            case live.UseSkill(name):
                return [Call("skill", {"skill": name})]
            case live.Mcp(server, tool, arguments):
                return [Call(f"{server}-{tool}", arguments)]
            case live.Delegate(agent, _, prompt):
                task = dict.fromkeys(("agent_type", "name", "description"), agent)
                return [Call("task", task | {"prompt": prompt, "mode": "sync"})]

    def report(self, stdout: str, session: Session) -> Report:
        events: dict[str, list[dict[str, Any]]] = {}
        for event in live.json_lines(stdout):
            events.setdefault(event.get("type", ""), []).append(event.get("data", {}))
        models = live.json_file(session.home / USAGE).get("modelMetrics", {})
        return Report(
            text=events.get("assistant.message", [{}])[-1].get("content", ""),
            trace=_trace(events),
            model=next(iter(models), ""),
            input_tokens=sum(model["usage"]["inputTokens"] for model in models.values()),
            output_tokens=sum(model["usage"]["outputTokens"] for model in models.values()),
            error=events.get("session.error", [{}])[-1].get("message", ""),
        )


def _trace(events: dict[str, list[dict[str, Any]]]) -> list[ToolUse]:
    ends = {end["toolCallId"]: end for end in events.get("tool.execution_complete", ())}
    trace = []
    for call in events.get("tool.execution_start", ()):
        end = ends.get(call["toolCallId"], {})
        output = end.get("result", {}).get("content") or end.get("error", {}).get("message", "")
        failed = not end.get("success")
        trace.append(ToolUse.of(KINDS, call["toolName"], call.get("arguments"), output, failed))
    return trace


DRIVER: live.Driver = Copilot()
