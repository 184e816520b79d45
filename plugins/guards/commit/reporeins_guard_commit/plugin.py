"""Registers the commit guard and its git hooks."""

from typing import TYPE_CHECKING

from reporeins.api import Command, Finding, Hook, Runtime, Section, Site, hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from reporeins.api.compilation import Compilation
    from reporeins.api.project import Project

RULES = {
    "commit.secret": "A commit that adds a credential",
    "commit.size": "A commit that adds a large file",
    "commit.debug": "A commit that adds a breakpoint or a focused test",
    "commit.print": "A commit that adds debug output (a note only)",
    "commit.message": "A subject that is not in the Conventional Commits form",
}


@hookimpl
def reporeins_section() -> Section:
    return Section("commit", f"{__package__}.settings:Commit")


@hookimpl
def reporeins_commands() -> list[Command]:
    return [
        Command(
            "git-hooks", "Check every commit, through git's hooks.", f"{__package__}.cli:group"
        ),
        Command(
            "check-commit",
            "Check what is staged, or a commit message.",
            f"{__package__}.runtime.command:define",
            vendored=True,
        ),
    ]


@hookimpl
def reporeins_runtime(project: Project) -> Runtime:
    from attrs import asdict

    from .settings import Commit

    target = f"{__package__}.runtime.guard:check"
    hook = Hook("before_tool", target, on=("shell",), guard=True, timeout=15)
    return Runtime(str(__package__), (hook,), asdict(project.config.section(Commit)), RULES)


@hookimpl
def reporeins_sites(root: Path) -> list[Site]:
    from .places import Repository

    repository = Repository.at(root)
    return repository.known_sites() if repository else []


@hookimpl
def reporeins_validate(compilation: Compilation) -> list[Finding]:
    from .places import Repository

    repository = Repository.at(compilation.build.root)
    if not repository or not repository.known_sites() or repository.is_wired():
        return []
    message = "git no longer runs the commit checks: its hooks were replaced or moved"
    remedy = "Run `reporeins git-hooks install`."
    return [Finding("git-hooks-off", "warning", message, remedy=remedy)]
