"""Runs OpenCode headless. Versions 1 and 2 share a name and differ in their tools."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reporeins.api import live
from reporeins.api.live import Call, Launch, Report, Session, ToolUse

KINDS = {
    "read": "read",
    **dict.fromkeys(("grep", "glob", "list"), "search"),
    **dict.fromkeys(("edit", "write", "apply_patch", "patch"), "edit"),
    **dict.fromkeys(("bash", "shell"), "shell"),
    **dict.fromkeys(("webfetch", "websearch"), "web"),
    **dict.fromkeys(("task", "subagent"), "delegate"),
    "skill": "skill",
}
READING = ("read", "grep", "glob", "list", "skill")
QUIET = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
SERVERS = {
    f"{folder}opencode.{kind}": "mcp" for folder in ("", ".opencode/") for kind in ("json", "jsonc")
}


class OpenCode:
    program = "opencode"
    install = "npm install --global opencode-ai"
    keys: tuple[str, ...] = (
        "OPENCODE_API_KEY",
        "ANTHROPIC_API_KEY",
        "OPENAI_API_KEY",
        "OPENROUTER_API_KEY",
        "GOOGLE_GENERATIVE_AI_API_KEY",
    )
    reports_cost = True
    settings = ".config/opencode"
    servers: Mapping[str, str] = SERVERS

    def sandbox(self) -> str:
        return ""

    def launch(self, session: Session) -> Launch:
        job, prompt = session.job, session.job.prompt
        args = ["run", "--format", "json", "--title", "reporeins"]
        if not _first(session):
            args.append("--standalone")
            prompt = f"/{job.command} {prompt}" if job.command else prompt
        elif job.command:
            args += ["--command", job.command]
        config: dict[str, Any] = {"autoupdate": False, "share": "disabled"}
        if job.read_only:
            agent = {"permission": {"*": "deny", **dict.fromkeys(READING, "allow")}}
            config |= {"agent": {"build": agent}, "default_agent": "build"}
        env = {"OPENCODE_DISABLE_AUTOUPDATE": "1"}
        if session.url:
            config |= _scripted(session.url, job.model or "scripted")
            env = {f"OPENCODE_DISABLE_{name}": "1" for name in QUIET}
            # Version 1 installs a package at start, and waits long unless it is refused.
            env |= {"npm_config_registry": f"{session.url}/npm/", "npm_config_fetch_retries": "0"}
        elif job.model:
            config["model"] = job.model
        return Launch(args, env | {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}, prompt)

    def calls(self, step: live.Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        first = _first(session)
        file, patch = ("filePath", "apply_patch") if first else ("path", "patch")
        match step:
            case live.Shell(command):
                return [Call("bash" if first else "shell", {"command": command})]
            case live.Read(path):
                return [Call("read", {file: session.path(path)})]
            case live.Write() | live.Edit() if patch in tools:
                return [Call(patch, {"patchText": step.patch(session.path(step.path))})]
            case live.Write(path, content):
                return [Call("write", {file: session.path(path), "content": content})]
            case live.Edit(path, old, new):
                change = {file: session.path(path), "oldString": old, "newString": new}
                return [Call("edit", change)]
            case live.UseSkill(name):
                return [Call("skill", {"name" if first else "id": name})]
            case live.Mcp(server, tool, arguments) if first:
                return [Call(f"{server}_{tool}", arguments)]
            case live.Mcp(server, tool, arguments):
                names = json.dumps(server), json.dumps(tool), json.dumps(arguments)
                return [Call("execute", {"code": "return await tools[{}][{}]({})".format(*names)})]
            case live.Delegate(agent, _, prompt):
                tool, key = ("task", "subagent_type") if first else ("subagent", "agent")
                return [Call(tool, {key: agent, "description": agent, "prompt": prompt})]

    def report(self, stdout: str, session: Session) -> Report:
        """The output leaves out what subagents do and use."""
        events = live.json_lines(stdout)

        def parts(kind: str) -> list[dict[str, Any]]:
            return [event.get("part", event) for event in events if event.get("type") == kind]

        used = [step["tokens"] for step in parts("step_finish")]
        errors = [json.dumps(event.get("error")) for event in parts("error")]
        return Report(
            text=(parts("text") or [{}])[-1].get("text", ""),
            trace=[_use(part["tool"], part["state"]) for part in parts("tool_use")],
            model=session.job.model,
            input_tokens=sum(step["input"] + sum(step["cache"].values()) for step in used),
            output_tokens=sum(step["output"] + step["reasoning"] for step in used),
            cost=sum(step.get("cost", 0) for step in parts("step_finish")),
            error=errors[-1] if errors else "",
        )


def _first(session: Session) -> bool:
    return session.version.startswith("1.")


def _scripted(url: str, model: str) -> dict[str, Any]:
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"},
        "models": {model: {"tool_call": True, "limit": {"context": 1_000_000, "output": 4000}}},
    }
    return {
        "enabled_providers": ["scripted"],
        "model": f"scripted/{model}",
        "provider": {"scripted": provider},
    }


def _use(tool: str, state: dict[str, Any]) -> ToolUse:
    output = str(state.get("output") or state.get("error") or "")
    return ToolUse.of(KINDS, tool, state.get("input"), output, state.get("status") == "error")


DRIVER: live.Driver = OpenCode()
