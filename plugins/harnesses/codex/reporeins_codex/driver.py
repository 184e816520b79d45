"""Runs Codex CLI headless."""

import json
import shlex
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import tomlkit

from reporeins.api import live
from reporeins.api.live import Call, Launch, Report, Session, ToolUse

QUIET = ("daemon_auto_start", "daemon_updates", "remote_plugin", "apps")
SERVERS = {".codex/config.toml": "mcp_servers"}


class Codex:
    program = "codex"
    install = "npm install --global @openai/codex"
    keys: tuple[str, ...] = ("CODEX_API_KEY", "OPENAI_API_KEY")
    reports_cost = False
    settings = ".codex"
    servers: Mapping[str, str] = SERVERS

    def sandbox(self) -> str:
        return "Codex's sandbox"

    def launch(self, session: Session) -> Launch:
        job = session.job
        # A fresh home has trusted no hook. The project's hooks are what the session is there for.
        args = ["exec", "--json", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"]
        args += ["--sandbox", "read-only" if job.read_only else "workspace-write"]
        if job.folder and not job.read_only:
            args += ["--add-dir", str(job.root)]
        if job.model:
            args.append(f"--model={job.model}")
        config: dict[str, Any] = {
            "approval_policy": "never",
            "check_for_update_on_startup": False,
            "analytics": {"enabled": False},
            "feedback": {"enabled": False},
            "features": dict.fromkeys(QUIET, False),
            "sandbox_workspace_write": {"exclude_slash_tmp": True},
            "projects": {str(job.root): {"trust_level": "trusted"}},
        }
        env = {"CODEX_HOME": str(session.home / ".codex")}
        if session.url:
            provider = {
                "name": "scripted",
                "base_url": f"{session.url}/v1",
                "wire_api": "responses",
            }
            retries = {"request_max_retries": 0, "stream_max_retries": 0}
            config["model_provider"] = "scripted"
            config["model_providers"] = {"scripted": {**provider, **retries}}
        prompt = f"${job.command} {job.prompt}" if job.command else job.prompt
        return Launch([*args, "-"], env, prompt, {".codex/config.toml": tomlkit.dumps(config)})

    def calls(self, step: live.Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        match step:
            case live.Shell(command):
                return [_call("exec_command", {"cmd": command}, tools)]
            case live.Read(path):
                command = f"cat {shlex.quote(session.path(path))}"
                return self.calls(live.Shell(command), tools, session)
            case live.Write() | live.Edit():
                return [_call("apply_patch", step.patch(session.path(step.path)), tools)]
            case live.UseSkill(name):
                return self.calls(live.Read(f".agents/skills/{name}/SKILL.md"), tools, session)
            case live.Mcp(server, tool, arguments):
                return [_call(f"mcp__{server}__{tool}", dict(arguments), tools)]
            case live.Delegate(agent, _, prompt):
                name = f"task_{zlib.crc32(prompt.encode())}"
                task = {"task_name": name, "agent_type": agent, "message": prompt}
                return [
                    Call("spawn_agent", task | {"fork_turns": "none"}, "collaboration"),
                    Call("wait_agent", {"timeout_ms": 600_000}, "collaboration"),
                ]

    def report(self, stdout: str, session: Session) -> Report:
        """The output leaves out what subagents do, and calls that a hook stopped."""
        events = live.json_lines(stdout)
        items = [event["item"] for event in events if event.get("type") == "item.completed"]
        said = [item["text"] for item in items if item["type"] == "agent_message"]
        used = [event["usage"] for event in events if event.get("type") == "turn.completed"]
        failures = [event["error"] for event in events if event.get("type") == "turn.failed"]
        return Report(
            text=said[-1] if said else "",
            trace=[use for item in items for use in _uses(item)],
            model=session.job.model,
            input_tokens=sum(turn["input_tokens"] for turn in used),
            output_tokens=sum(turn["output_tokens"] for turn in used),
            error=failures[-1]["message"] if failures else "",
        )


def _call(name: str, arguments: dict[str, Any] | str, tools: Collection[str]) -> Call:
    """The newer models have one tool, which calls the others from JavaScript."""
    if "exec" not in tools:
        return Call(name, arguments)
    code = (
        f"const r = await tools[{json.dumps(name)}]({json.dumps(arguments)}); text(r.output ?? r)"
    )
    return Call("exec", code)


def _uses(item: dict[str, Any]) -> Iterator[ToolUse]:
    name, failed = item["type"], item.get("status") in ("failed", "declined")
    if name == "command_execution":
        yield ToolUse("shell", name, _unwrapped(item["command"]), item["aggregated_output"], failed)
    elif name == "file_change":
        yield from (ToolUse("edit", name, file["path"], "", failed) for file in item["changes"])
    elif name == "mcp_tool_call":
        output = json.dumps(item.get("result") or item.get("error"))
        yield ToolUse("", f"mcp__{item['server']}__{item['tool']}", "", output, failed)
    elif name == "web_search":
        yield ToolUse("web", name, item.get("query", ""))
    elif name == "collab_tool_call":
        yield ToolUse("delegate", item["tool"], "", "", failed)


def _unwrapped(command: str) -> str:
    """The model's own line, out of `bash -lc LINE`."""
    try:
        words = shlex.split(command)
    except ValueError:
        return command
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else command


DRIVER: live.Driver = Codex()
