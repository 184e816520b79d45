"""What the harnesses' tests share."""

import json
from pathlib import Path

from ruamel.yaml import YAML

ALL = "claude,codex,copilot,cursor,hermes,junie,opencode"
PAYLOADS = Path(__file__).with_name("payloads")
"""Recorded from the real clients, in a project at /repo."""


def recorded(name, root="/repo"):
    return json.loads((PAYLOADS / f"{name}.json").read_text().replace('"/repo', f'"{root}'))


def item(body="Text.", **fields):
    head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return f"---\n{head}---\n{body}\n"


def frontmatter(text):
    """As clients split it: at the first three dashes, wherever they are."""
    _, head, body = text.split("---", 2)
    return YAML(typ="safe").load(head), body.strip()


def fates(repo):
    """Fidelity and note by harness and item."""
    accounts = repo.run("explain", "--json").ok().json
    return {
        (harness, row["item"]): row
        for harness, account in accounts.items()
        for row in account["items"]
    }
