"""Skills, and commands in the form of skills that only the user can start.

Clients read one another's skill folders and keep one skill of each name, so the copies of a
skill are identical. Commands stay out of the shared folders, because some readers of those would
list them to the model.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from reporeins.api import Delivery, File, Output
from reporeins.api.items import Item, Skill, SlashCommand
from reporeins.api.project import Project
from reporeins.api.render.outputs import combine
from reporeins.api.render.text import markdown, summary

SHARED_SKILLS = ".agents/skills"
USER_ONLY = "disable-model-invocation"
UNEXPANDED = "a skill that only you can start; the model reads $ARGUMENTS from your message"


def skills(project: Project, folder: str, delivery: Callable[[Skill], Delivery]) -> Output:
    """Every skill with its resources, the same for each harness that asks for this folder."""
    readers, rivals = _neighbours(project, folder)
    files = []
    for skill in project.source.of(Skill):
        fields = {
            "name": skill.name,
            "description": summary(skill),
            "license": skill.license or None,
            "compatibility": skill.compatibility or None,
            "metadata": skill.metadata or None,
            "allowed-tools": " ".join(skill.allowed_tools) or None,
            USER_ONLY: skill.disable_model_invocation or None,
        }
        home = f"{folder}/{skill.name}"
        theirs = tuple(f"{rival}/{skill.name}/SKILL.md" for rival in rivals)
        text = markdown(fields | overrides(skill, readers), skill.body)
        files.append(File(f"{home}/SKILL.md", text, skill.id, yields_to=theirs))
        files += (
            File(f"{home}/{part.path}", part.content, skill.id, part.executable, yields_to=theirs)
            for part in skill.resources
        )
    return Output(files, [delivery(skill) for skill in project.source.of(Skill)])


def commands(project: Project, render: Callable[[SlashCommand], Output]) -> Output:
    """Every command, for a client in which commands and skills share their names."""
    taken = {skill.name for skill in project.source.of(Skill)}
    return combine(
        *(
            Output(deliveries=[Delivery(command.id, "lost", "a skill has the same name")])
            if command.name in taken
            else render(command)
            for command in project.source.of(SlashCommand)
        )
    )


def command_skills(
    project: Project,
    harness: str,
    folder: str,
    beside: Mapping[str, str] | None = None,
    obstacle: Callable[[SlashCommand], str] = lambda command: "",
) -> Output:
    """Every command as a skill, with the files `beside` it. One with an `obstacle` is lost."""
    _, rivals = _neighbours(project, folder)

    def render(command: SlashCommand) -> Output:
        if reason := obstacle(command):
            return Output(deliveries=[Delivery(command.id, "lost", reason)])
        fields = {
            "name": command.name,
            "description": summary(command),
            "argument-hint": command.argument_hint or None,
            USER_ONLY: True,
        }
        text = markdown(fields | command.overrides.get(harness, {}), command.body)
        theirs = tuple(f"{rival}/{command.name}/SKILL.md" for rival in rivals)
        files = [
            File(f"{folder}/{command.name}/{name}", content, command.id, yields_to=theirs)
            for name, content in {"SKILL.md": text, **(beside or {})}.items()
        ]
        return Output(files, [Delivery(command.id, "emulated", UNEXPANDED)])

    return commands(project, render)


def overrides(item: Item, harnesses: Sequence[str]) -> dict[str, Any]:
    """The native fields for a file that several harnesses read. The first of them wins."""
    return {k: v for name in reversed(harnesses) for k, v in item.overrides.get(name, {}).items()}


def _neighbours(project: Project, folder: str) -> tuple[list[str], list[str]]:
    """Who reads this folder under any name, and all the folders that they take skills from."""
    resolve = project.tree.resolve
    homes = {h.id: [p for p in h.reads if p.endswith("/skills")] for h in project.harnesses}
    readers = [name for name, paths in homes.items() if resolve(folder) in map(resolve, paths)]
    return readers, sorted({folder, *(path for name in readers for path in homes[name])})
