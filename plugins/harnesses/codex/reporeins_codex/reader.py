"""Codex's native files, read back as items."""

import tomllib

from attrs import evolve

from reporeins.api import Refusal, native, render
from reporeins.api.native import Found, Reading
from reporeins.api.tree import Tree

from .content import POLICY, READING, USER_ONLY
from .servers import CONFIG


def read(tree: Tree) -> Reading:
    agents = (path for path in tree.walk(".codex/agents") if path.lower().endswith(".toml"))
    yield from native.instructions(tree, "AGENTS.override.md")
    yield from native.each(agents, lambda path: _agent(tree, path))
    yield from native.skills(tree, ".codex/skills", lambda f: native.skill_or_command(_skill(f)))
    yield from native.skills(tree, render.SHARED_SKILLS, _skill)
    yield from native.documents(tree, ".codex/prompts", native.command)
    yield from native.entries(tree, CONFIG, "mcp_servers", _server)


def _agent(tree: Tree, path: str) -> Found:
    try:
        fields = tomllib.loads(tree.text(path) or "")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"is not valid TOML: {error}") from None
    body = str(fields.pop("developer_instructions", "")).strip()
    name = str(fields.get("name") or path.rpartition("/")[2][: -len(".toml")])
    found = Found(path=path, name=name, body=body.replace(READING, ""), native=fields)
    return native.agent(found, ())


def _skill(found: Found) -> Found:
    """A policy file that only hides the skill from the model is a field in the source."""
    policy = (POLICY, USER_ONLY.encode())
    others = tuple(r for r in found.resources if (r.path, r.content.replace(b"\r", b"")) != policy)
    if others == found.resources:
        return found
    return evolve(found.having(disable_model_invocation=True), resources=others)


def _server(found: Found) -> Found:
    """Codex passes variables on by name, in fields of their own."""
    env, headers, named = (found.get(k) or {} for k in ("env", "http_headers", "env_http_headers"))
    passed = found.get("env_vars") or []
    tables = all(isinstance(table, dict) for table in (env, headers, named))
    if not tables or not isinstance(passed, list) or not all(isinstance(n, str) for n in passed):
        raise Refusal("has variables or headers in a form that is not known here")
    headers = headers | {header: f"${{{name}}}" for header, name in named.items()}
    if token := found.get("bearer_token_env_var"):
        headers["Authorization"] = f"Bearer ${{{token}}}"
    found = found.without("env_vars", "http_headers", "env_http_headers", "bearer_token_env_var")
    found = found.keeping(env=env | {name: f"${{{name}}}" for name in passed}, headers=headers)
    return native.server(native.outside_shell(found))
