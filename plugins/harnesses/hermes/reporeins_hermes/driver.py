"""Runs Hermes Agent headless."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from reporeins.api import live
from reporeins.api.live import Call, Launch, Report, Session, ToolUse

KINDS = {
    "read_file": "read",
    "search_files": "search",
    **dict.fromkeys(("write_file", "patch"), "edit"),
    "terminal": "shell",
    **dict.fromkeys(("web_search", "web_extract"), "web"),
    "delegate_task": "delegate",
    "skill_view": "skill",
}
CONFIG = ".hermes/config.yaml"
USAGE = "usage.json"
CATALOGUES = (".hermes/models_dev_cache.json", ".hermes/cache/openrouter_model_metadata.json")
SERVERS: Mapping[str, str] = {}
"""It takes none from a project."""


class Hermes:
    program = "hermes"
    install = "pipx install hermes-agent"
    keys: tuple[str, ...] = ("OPENROUTER_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY")
    reports_cost = False
    settings = ".hermes"
    servers: Mapping[str, str] = SERVERS

    def sandbox(self) -> str:
        return ""

    def launch(self, session: Session) -> Launch:
        job = session.job
        config: dict[str, Any] = YAML(typ="safe").load(job.home.get(CONFIG, "")) or {}
        config["security"] = {"tirith_enabled": False, "allow_lazy_installs": False}
        config["auxiliary"] = {"title_generation": {"enabled": False}}
        # After ten tool calls, a review of skills would start and be cut off by the exit.
        config.setdefault("skills", {})["creation_nudge_interval"] = 0
        toolsets = ["file"] if job.read_only else ["terminal", "file", "skills", "delegation"]
        config["platform_toolsets"] = {"cli": toolsets}
        args = ["--accept-hooks", "--usage-file", str(session.home / USAGE)]
        files = {}
        if session.url:
            model = {"provider": "custom", "default": job.model or "scripted", "api_key": "dummy"}
            config["model"] = model | {"base_url": f"{session.url}/v1", "context_length": 1_000_000}
            config["model_catalog"] = {"enabled": False}
            files = dict.fromkeys(CATALOGUES, '{"scripted": {}}')
        elif job.model:
            args.append(f"--model={job.model}")
        prompt = f"/{job.command} {job.prompt}" if job.command else job.prompt
        env = {"HERMES_HOME": str(session.home / ".hermes")}
        if job.read_only:  # the tools that read come with those that write
            env["HERMES_WRITE_SAFE_ROOT"] = str(session.home / "drafts")
        return Launch([*args, f"--oneshot={prompt}"], env, "", files | {CONFIG: json.dumps(config)})

    def calls(self, step: live.Action, tools: Collection[str], session: Session) -> Sequence[Call]:
        match step:
            case live.Shell(command):
                return [Call("terminal", {"command": command})]
            case live.Read(path):
                return [Call("read_file", {"path": session.path(path)})]
            case live.Write(path, content):
                return [Call("write_file", {"path": session.path(path), "content": content})]
            case live.Edit(path, old, new):
                change = {"path": session.path(path), "old_string": old, "new_string": new}
                return [Call("patch", change | {"mode": "replace"})]
            case live.UseSkill(name):
                return [Call("skill_view", {"name": name})]
            case live.Mcp(server, tool, arguments):
                return [Call(f"mcp__{server}__{tool}", arguments)]
            case live.Delegate(agent, _, prompt):
                return [Call("delegate_task", {"goal": prompt, "context": f"Act as {agent}."})]

    def report(self, stdout: str, session: Session) -> Report:
        usage = live.json_file(session.home / USAGE)
        sent = ("input_tokens", "cache_read_tokens", "cache_write_tokens")
        failed = usage.get("failed") or usage.get("completed") is False
        return Report(
            text="" if failed else stdout.strip(),
            trace=_trace(session.home / ".hermes/state.db"),
            model=usage.get("model") or "",
            input_tokens=sum(usage.get(key) or 0 for key in sent),
            output_tokens=usage.get("output_tokens") or 0,
            cost=None if usage.get("cost_status") == "unknown" else usage.get("estimated_cost_usd"),
            error=(usage.get("failure") or stdout.strip() or "failed") if failed else "",
        )


def _trace(database: Path) -> list[ToolUse]:
    """Only the session store has the calls: a headless run prints the answer alone."""
    query = "SELECT tool_calls, tool_call_id, content FROM messages ORDER BY id"
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as store:
            rows = store.execute(query).fetchall()
    except sqlite3.Error:
        return []
    outputs = {call: content or "" for _, call, content in rows if call}
    trace = []
    for call in (call for calls, _, _ in rows for call in json.loads(calls or "[]")):
        output, function = outputs.get(call["id"], ""), call["function"]
        arguments, result = _object(function["arguments"]), _object(output)
        failed = bool(result.get("error") or result.get("exit_code"))
        trace.append(ToolUse.of(KINDS, function["name"], arguments, output, failed))
    return trace


def _object(text: str) -> dict[str, Any]:
    return next(iter(live.json_lines(text)), {})


DRIVER: live.Driver = Hermes()
