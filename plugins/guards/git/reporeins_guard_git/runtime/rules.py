"""The git guard's rules."""

from __future__ import annotations

from reporeins_runtime.rulebook import Rulebook

RULES = Rulebook(
    {
        "git.push": (
            "ask",
            "sends commits to a remote, where others get them",
            "Commit locally, and tell the user that it is ready to push.",
        ),
        "git.force-push": (
            "ask",
            "overwrites or deletes history on a remote",
            "Merge or rebase onto the remote branch, so that a plain push will do.",
        ),
        "git.reset-hard": (
            "ask",
            "throws away uncommitted changes",
            "Use `git stash` first, or `git reset --keep`, which refuses to lose changes.",
        ),
        "git.discard": (
            "ask",
            "discards uncommitted work, which git cannot bring back",
            "Use `git stash push -- PATH`, or undo your own edits with the edit tool.",
        ),
        "git.clean": (
            "ask",
            "deletes files that git has no copy of",
            "List them with `git clean -n`, and remove by name those that you made.",
        ),
        "git.delete-ref": (
            "ask",
            "deletes or moves a branch or tag, even if nothing else holds its commits",
            "Use `git branch -d`, which keeps unmerged work, or choose a new name.",
        ),
        "git.drop-stash": (
            "ask",
            "deletes stashed work",
            "Leave the stash in place, or use `git stash pop`, which drops it once it applies.",
        ),
        "git.rewrite": (
            "ask",
            "rewrites history or removes the means of recovering it",
            "Add a new commit, or use `git revert`.",
        ),
        "git.skip-hooks": (
            "deny",
            "skips the project's git hooks",
            "Run it with the hooks, and fix what they report.",
        ),
        "git.disable-hooks": (
            "ask",
            "turns off or replaces the project's git hooks",
            "Leave the hooks as they are, and fix what they report.",
        ),
        "git.unknown": (
            "ask",
            "is nested too deeply to tell what git would do",
            "Write the git command out plainly.",
        ),
    }
)
