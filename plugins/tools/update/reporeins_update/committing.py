"""Commits our files through an index of its own, so that the user's stays as it is."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from reporeins.api import Refusal, lifecycle, sharing
from reporeins.api.config import CONFIG_PATH
from reporeins.api.lifecycle import LOCK_PATH, Lock, Run
from reporeins.api.tree import Tree
from reporeins_runtime import secrets

from .gitio import ANY, answer, git

UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


def require_repository(root: Path) -> None:
    folder = answer(root, "rev-parse", "--absolute-git-dir")
    if not folder:
        raise Refusal(f"{root} is not in a git repository", remedy="Leave out --commit.")
    if any(Path(folder, name).exists() for name in UNFINISHED):
        raise Refusal("git is in the middle of a merge or rebase", remedy="Finish it first.")


def commit(root: Path, run: Run, message: str) -> str:
    """The new commit's short id, or nothing where HEAD has it all."""
    tree = Tree(root)
    whole, shared = _ours(tree, run)
    sharing.refuse_ignored(tree, {own.draft.file: own.draft.resources for own in run.library.own})
    with tempfile.TemporaryDirectory() as folder:
        apart = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        git(
            root, "read-tree", answer(root, "rev-parse", "--verify", "HEAD") or "--empty", env=apart
        )
        _stage(root, run, whole, shared, apart)
        if not git(root, "diff", "--cached", "--quiet", env=apart, codes=(0, 1)).returncode:
            return ""
        git(root, "commit", "--quiet", "--message", message, env=apart)
    _stage(root, run, whole, shared, {})
    return answer(root, "rev-parse", "--short", "HEAD")


def push(root: Path) -> None:
    git(root, "push", "--quiet")


def _ours(tree: Tree, run: Run) -> tuple[set[str], set[str]]:
    """Whole files, with the source that they are compiled from; and files that we share."""
    committed = _lock(tree.root, "HEAD", {})
    now = lifecycle.parse_lock(tree.read(LOCK_PATH))
    whole = {LOCK_PATH, CONFIG_PATH, *(r.path for r in now.outputs if r.kind == "file")}
    whole.update(r.path for r in committed.outputs if r.kind == "file" and not tree.exists(r.path))
    for seed in (record for record in now.outputs if record.kind == "seed"):
        if (found := tree.load(seed.path)) and lifecycle.digest(found.data) == seed.hash:
            whole.add(seed.path)
    folders = lifecycle.source_folders(tree)
    whole.update(p for f in folders for p in tree.walk(f) if not lifecycle.LITTER.search(p))
    whole.update(answer(tree.root, "ls-tree", "-rz", "--name-only", "HEAD", *folders).split("\0"))
    whole = set(filter(None, (path and tree.locate(path) for path in whole)))
    _refuse_ignored_secrets(tree, whole)
    shared = {r.path for lock in (now, committed) for r in lock.outputs if r.kind == "shared"}
    return whole, {path for path in shared - whole if tree.locate(path) == path}


def _refuse_ignored_secrets(tree: Tree, paths: set[str]) -> None:
    """A skill's `.env` is ignored for a reason."""
    for path in sorted(paths.difference(tree.files)):
        found = None if path.startswith(".reporeins/runtime/") else tree.load(path)
        for secret in secrets.find(found.data.decode(errors="replace")) if found else ():
            cause = f"is ignored by git and holds {secret.kind}"
            raise Refusal(cause, path, secret.line, "Move it out of the source.")


def _stage(root: Path, run: Run, whole: set[str], shared: set[str], env: Mapping[str, str]) -> None:
    """A shared file gets our block or entries on top of the index's version, not the user's."""
    staged = {path: _blob(root, "", path, env) for path in shared}
    prefix = answer(root, "rev-parse", "--show-prefix")
    rows = []
    for path, content in lifecycle.grafted(run, _lock(root, "", env), staged).items():
        if content is None:
            git(root, "update-index", "--force-remove", "--", path, env=env)
        elif content != staged[path]:
            blob = git(root, "hash-object", "-w", "--stdin", f"--path={path}", stdin=content).stdout
            old = git(root, "ls-files", "--stage", "--", f":(literal){path}", env=env).stdout
            runs = os.name == "posix" and os.access(root / path, os.X_OK)
            mode = old[:6] or (b"100755" if runs else b"100644")
            rows.append(b"%s %s\t%s\0" % (mode, blob.strip(), os.fsencode(prefix + path)))
    git(root, "update-index", "-z", "--index-info", stdin=b"".join(rows), env=env)
    paths = b"".join(os.fsencode(path) + b"\0" for path in sorted(whole))
    git(root, "update-index", "--add", "--remove", "-z", "--stdin", stdin=paths, env=env)


def _lock(root: Path, revision: str, env: Mapping[str, str]) -> Lock:
    return lifecycle.parse_lock(_blob(root, revision, LOCK_PATH, env))


def _blob(root: Path, revision: str, path: str, env: Mapping[str, str]) -> bytes | None:
    """A file in a commit, or without a revision in the index."""
    done = git(root, "cat-file", "blob", f"{revision}:./{path}", env=env, codes=ANY)
    return None if done.returncode else done.stdout
