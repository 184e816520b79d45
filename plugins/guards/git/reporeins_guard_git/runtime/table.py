"""Which forms of each git command are stopped. The first row that fits decides."""

from __future__ import annotations

import os

from reporeins_runtime.rulebook import word_set
from reporeins_runtime.shell.model import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .invocation import Git

    Test = Callable[[Git], object]

PASS = ""


def always(git: Git) -> bool:
    return True


def option(*names: str) -> Test:
    return lambda git: git.has(*names)


def verb(*names: str) -> Test:
    return lambda git: git.operands[:1] and git.operands[0] in names


def both(first: Test, second: Test) -> Test:
    return lambda git: first(git) and second(git)


def forcing_refspec(git: Git) -> bool:
    return any(word.startswith(("+", ":")) and word != ":" for word in git.operands)


def overwrites_local_branch(git: Git) -> bool:
    forced = (word for word in git.operands if word.startswith("+") or git.has("-f", "--force"))
    targets = (word.partition(":")[2] for word in forced if "://" not in word and "@" not in word)
    return any(t and not t.startswith(("refs/remotes/", "refs/tags/")) for t in targets)


def takes_one_side(git: Git) -> bool:
    """It settles a conflict in named files."""
    return git.has("--ours", "--theirs") and not any(map(os.path.isdir, git.paths()))


def names_paths(git: Git) -> bool:
    """A checkout of files. With one word and no `--`, git takes a branch if there is one."""
    if git.has("--pathspec-from-file", "-p", "--patch") or "--" in git.args[:-1]:
        return True
    if git.has("-b", "-B", "--orphan", "--detach", "-t", "--track") or not git.operands:
        return False
    word = git.operands[0]
    if len(git.operands) > 1 or word in (".", "..") or word.startswith(("./", "../", ":")):
        return True
    if UNKNOWN in word:
        return "xargs" in git.call.wrappers and _lists_files(git)
    if "*" in word or word.endswith("/"):
        return True
    if git.resolves(word):
        return False
    extension = os.path.splitext(word)[1][1:]
    return os.path.lexists(git.paths()[0]) or (extension.isalpha() and len(extension) > 1)


def _lists_files(git: Git) -> bool:
    source = git.call.upstream
    while source and source.upstream:
        source = source.upstream
    return not (source and {"branch", "tag", "for-each-ref", "rev-list"} & set(source.argv))


def resets_branch(*names: str) -> Test:
    """`-B NAME START` on a branch that is there already."""
    return lambda git: git.operands and git.has(*names) and git.resolves(git.value(*names))


def replaces_branch(git: Git) -> object:
    return git.operands and git.resolves(git.operands[-1]) and not git.is_on(git.operands[-1])


def only_the_index(git: Git) -> bool:
    return git.has("-S", "--staged") and not git.has("-W", "--worktree")


def head_is_pushed(git: Git) -> object:
    return git.ask("for-each-ref", "--count=1", "--contains=HEAD", "refs/remotes")


def reverses_own_diff(git: Git) -> object:
    source = git.call.upstream
    return git.has("-R", "--reverse") and source and source.argv[:2] == ["git", "diff"]


def prunes_now(git: Git) -> bool:
    return git.value("--prune") in ("now", "all")


def changes_hooks_path(git: Git) -> bool:
    words = [word.lower() for word in git.operands]
    if "core.hookspath" not in words or words[0] == "get" or git.has("--get", "--get-all"):
        return False
    return words[-1] != "core.hookspath" or words[0] == "unset" or git.has("--unset", "--unset-all")


DRY = (PASS, option("-n", "--dry-run"))
FORCE = option("-f", "--force")
NO_VERIFY = ("git.skip-hooks", option("--no-verify"))
HOOKS_OFF = ("git.skip-hooks", lambda git: git.hooks_off)

TABLE: dict[str, tuple[tuple[str, Test], ...]] = {
    "push": (
        DRY,
        NO_VERIFY,
        HOOKS_OFF,
        ("git.force-push", option("-f", "--force", "--force-with-lease", "--mirror")),
        ("git.force-push", option("-d", "--delete", "--prune")),
        ("git.force-push", forcing_refspec),
        ("git.push", always),
    ),
    "send-pack": (DRY, ("git.push", always)),
    "send-email": (DRY, ("git.push", always)),
    "subtree": (("git.push", verb("push")),),
    "svn": (DRY, ("git.push", verb("dcommit"))),
    "fetch": ((PASS, option("--dry-run")), ("git.delete-ref", overwrites_local_branch)),
    "reset": (("git.reset-hard", option("--hard", "--merge")),),
    "read-tree": (("git.reset-hard", both(option("--reset"), option("-u"))),),
    "checkout": (
        ("git.discard", FORCE),
        (PASS, takes_one_side),
        ("git.discard", names_paths),
        ("git.delete-ref", resets_branch("-B")),
    ),
    "checkout-index": (("git.discard", both(FORCE, lambda git: not git.has("--prefix"))),),
    "switch": (
        ("git.discard", option("-f", "--force", "--discard-changes")),
        ("git.delete-ref", resets_branch("-C", "--force-create")),
    ),
    "restore": ((PASS, only_the_index), (PASS, takes_one_side), ("git.discard", always)),
    "rm": (DRY, (PASS, option("--cached")), ("git.discard", FORCE)),
    "clean": (DRY, ("git.clean", always)),
    "worktree": (("git.discard", both(verb("remove"), FORCE)),),
    "submodule": (("git.discard", both(verb("deinit", "update"), FORCE)),),
    "branch": (
        (PASS, option("-r", "--remotes")),
        ("git.delete-ref", option("-D")),
        ("git.delete-ref", FORCE),
        ("git.delete-ref", both(option("-M", "-C"), replaces_branch)),
    ),
    "tag": (("git.delete-ref", option("-d", "--delete", "-f", "--force")),),
    "update-ref": (
        ("git.delete-ref", option("-d", "--stdin")),
        ("git.delete-ref", lambda git: git.operands and git.resolves(git.operands[0])),
    ),
    "stash": (("git.drop-stash", verb("drop", "clear")),),
    "commit": (
        (PASS, option("--dry-run")),
        ("git.skip-hooks", option("-n", "--no-verify")),
        HOOKS_OFF,
        ("git.rewrite", both(option("--amend"), head_is_pushed)),
    ),
    "merge": (NO_VERIFY, HOOKS_OFF),
    "pull": (NO_VERIFY, HOOKS_OFF),
    "am": (("git.skip-hooks", option("-n", "--no-verify")), HOOKS_OFF),
    "cherry-pick": (NO_VERIFY, HOOKS_OFF),
    "revert": (NO_VERIFY, HOOKS_OFF),
    "rebase": (NO_VERIFY, HOOKS_OFF, ("git.rewrite", option("-i", "--interactive", "--root"))),
    "filter-branch": (("git.rewrite", always),),
    "filter-repo": ((PASS, option("--analyze", "--dry-run")), ("git.rewrite", always)),
    "lfs": (
        DRY,
        ("git.push", verb("push")),
        ("git.discard", both(verb("prune"), FORCE)),
        ("git.rewrite", lambda git: git.operands[1:2] in (["import"], ["export"])),
    ),
    "apply": ((PASS, option("--check", "--cached")), ("git.discard", reverses_own_diff)),
    "reflog": (DRY, ("git.rewrite", verb("expire", "delete", "drop"))),
    "gc": (("git.rewrite", prunes_now),),
    "prune": (DRY, ("git.rewrite", always)),
    "config": (("git.disable-hooks", changes_hooks_path),),
}

HARMLESS = word_set(
    """add archive bisect blame bundle cat-file check-ignore clone describe diff diff-tree
    for-each-ref format-patch fsck grep help init log ls-files ls-remote ls-tree merge-base mv notes
    remote rev-list rev-parse shortlog show show-ref status symbolic-ref version"""
)
"""Built in, so never an alias, and never stopped."""
