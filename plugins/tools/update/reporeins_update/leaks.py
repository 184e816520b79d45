"""Finds what must not leave the project in the lines that an export adds."""

import re
from collections.abc import Container, Iterable, Iterator

from reporeins.api import Edit, Finding
from reporeins.api.config import Config
from reporeins.api.tree import Tree
from reporeins_runtime import secrets

from .gitio import answer

HOME = r"(?:/home/|/Users/|[A-Z]:\\Users\\)(?!user\b|you\b|runner\b)[\w.-]+"
PATH = re.compile(r"[\w./-]+")
PUBLIC_HOSTS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "dev.azure.com")
PLAIN_WORDS = {"api", "app", "code", "main", "project", "repo", "src", "web", "work", "workspace"}


def own_names(tree: Tree, config: Config) -> re.Pattern[str]:
    """The project's name and folder, its remotes' owners, names and hosts, the user and a home."""
    names = {config.name, *config.name.lstrip("@").split("/"), tree.root.name}
    names.add(answer(tree.root, "config", "user.email"))
    for line in answer(tree.root, "remote", "-v").splitlines():
        if url := re.search(r"\s(?:\w+://)?(?:[^/@\s]+@)?([\w.-]+\.\w+)(?::\d+)?[:/](\S+)", line):
            names.update({url[1]} - {*PUBLIC_HOSTS}, url[2].removesuffix(".git").split("/"))
    words = sorted(name for name in names if len(name) > 2 and name.lower() not in PLAIN_WORDS)
    loose = ("[-_ ]?".join(map(re.escape, re.split("[-_ ]", word))) for word in words)
    bounded = (rf"(?<![a-zA-Z0-9])(?i:{word})(?![a-z0-9])" for word in loose)
    return re.compile("|".join([*bounded, HOME]))


def own_paths(tree: Tree) -> set[str]:
    """Its files two folders down or more. Any project may have `src/main.rs`, or a dot folder."""
    return {path for path in tree.files if path.count("/") > 1 and not path.startswith(".")}


def scan(
    checkout: Tree, edits: Iterable[Edit], names: re.Pattern[str], paths: Container[str]
) -> Iterator[Finding]:
    for edit in edits:
        if not isinstance(edit.content, bytes):
            continue
        found = checkout.load(edit.path)
        old = set(found.data.decode(errors="replace").splitlines() if found else ())
        text = edit.content.decode(errors="replace").replace("\r\n", "\n")
        added = {n: line for n, line in enumerate(text.split("\n"), 1) if line not in old}
        for secret in secrets.find(text):
            if secret.line in added:
                message = f"holds {secret.kind}"
                yield Finding("feed.secret", "critical", message, edit.path, secret.line)
        for number, line in (added if found else {0: edit.path} | added).items():
            words = (word.strip("./") for word in PATH.findall(line))
            if named := names.findall(line) or [word for word in words if word in paths]:
                message = f"names '{named[0]}', which is this project's"
                yield Finding("feed.name", "warning", message, edit.path, number)
