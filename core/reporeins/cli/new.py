"""`new`: a skeleton of a source item, or of whatever a plugin adds as `new KIND`."""

from pathlib import Path

import click

from reporeins.api import Edit, Refusal, cli
from reporeins.api.tree import Tree
from reporeins.cli.main import contributed
from reporeins.cli.mounting import mount
from reporeins.source.drafts import Folder, item_name
from reporeins_runtime.errors import did_you_mean

SKELETONS = {
    "rule": (
        "rules/{}.md",
        "---\ndescription: TODO what this rule is for\n"
        '# globs: ["src/**/*.py"]  # without globs, the rule is loaded in every session\n'
        "---\nTODO the exact command or prohibition, and its reason.\n",
    ),
    "agent": (
        "agents/{}.md",
        "---\ndescription: TODO when to hand work to this agent\n"
        "tools: [read, search]  # also edit, shell, web, delegate\ntier: mid  # top, mid or fast\n"
        "---\nTODO its job, its steps, and what it reports back.\n",
    ),
    "skill": (
        "skills/{}/SKILL.md",
        "---\ndescription: TODO when to use it, within the first 60 characters\n"
        "---\n1. TODO the steps.\n\nCheck: TODO how to tell that it worked.\n",
    ),
    "command": (
        "commands/{}.md",
        '---\ndescription: TODO what it does\nargument-hint: "[target]"\n'
        "---\nTODO the prompt, for: $ARGUMENTS\n",
    ),
    "mcp": (
        "mcp/{}.yaml",
        "command: TODO  # or url and headers, for a remote server\nargs: []\n"
        "# env:\n#   API_TOKEN: ${API_TOKEN}\n",
    ),
    "doc": (
        "docs/{}.md",
        "---\ndescription: TODO when an agent should read this\n---\nTODO the text.\n",
    ),
    "hook": (
        "hooks/{}.py",
        "from reporeins_runtime.event import Verdict\n\n\ndef before_tool(event):\n"
        '    if event.command and "TODO" in event.command.split():\n'
        '        yield Verdict("ask", "project.example", "TODO why", "TODO what to do instead")\n',
    ),
}


def _skeleton_command(kind: str) -> click.Command:
    pattern, text = SKELETONS[kind]

    @click.command(kind, help=f"Write .reporeins/{pattern.format('NAME')}.")
    @click.argument("name")
    @cli.dry_run_option
    @cli.project_options
    def command(root: Path, name: str, dry_run: bool) -> None:
        if set(name) & set("/\\"):
            raise Refusal(f"'{name}' is a path", remedy="Give a name, such as api-style.")
        name = item_name(name)
        existing = Folder(Tree(root), ".reporeins/", "project", []).drafts()
        if other := existing.get(f"{pattern.partition('/')[0]}/{name}"):
            raise Refusal("exists already", other.file, remedy="Edit it, or choose another name.")
        cli.write(root, [Edit(f".reporeins/{pattern.format(name)}", text)], dry_run=dry_run)
        click.echo("Next: fill it in, then run `reporeins compile`.")

    return command


class Kinds(click.Group):
    """Core's kinds, and plugins' commands that are named `new KIND`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*SKELETONS, *sorted(n[4:] for n in contributed([]) if n.startswith("new "))]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (kind := cmd_name.lower().removesuffix("s")) in SKELETONS:
            return _skeleton_command(kind)
        declared = contributed(ctx.meta.get("arguments", [])).get(f"new {cmd_name.lower()}")
        if declared is None and not ctx.resilient_parsing:
            ctx.fail(
                f"No such kind '{cmd_name}'. {did_you_mean(cmd_name, self.list_commands(ctx))}"
            )
        return declared and mount(declared)


new = Kinds("new")
