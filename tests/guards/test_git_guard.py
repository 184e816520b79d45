"""The git guard's verdicts that depend on the repository, and which rule each form gets."""

import pytest

from reporeins_guard_git.runtime.guard import check
from tests.guards.corpus import git, make_project, shell_event


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_project(tmp_path_factory.mktemp("git"))
    git(root, "branch", "docs")
    for name, text in {"undo": "reset --hard", "co": "checkout", "loop": "loop"}.items():
        git(root, "config", f"alias.{name}", text)
    git(root, "config", "alias.ship", '!f() { git push "$@"; }; f')
    return root


def rules(root, command):
    return [verdict.rule for verdict in check(shell_event(root, command))]


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("git push", "push"),
        ("reporeins update --commit --push", "push"),
        ("git push -n --no-dry-run", "push"),
        ("git push origin +main", "force-push"),
        ("git push --force-w", "force-push"),
        ("git undo", "reset-hard"),
        ("git co -- src", "discard"),
        ("git ship --force", "force-push"),
        ("git config alias.x 'clean -fd' && git x", "clean"),
        ("A='stash clear' git --config-env alias.x=A x", "drop-stash"),
        ("git loop", "unknown"),
        ("git checkout src", "discard"),
        ("git switch -C main HEAD~1", "delete-ref"),
        ("git branch -M main", "delete-ref"),
        ("git fetch origin +main:main", "delete-ref"),
        ("git rebase -i HEAD~3", "rewrite"),
        ("git rebase --exec 'git commit --amend -n' main", "skip-hooks"),
        ("git commit --no-verif -m x", "skip-hooks"),
        ("GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit", "skip-hooks"),
        ("LEFTHOOK=0 git commit", "skip-hooks"),
        ("git config --unset core.hooksPath", "disable-hooks"),
        ("pre-commit uninstall", "disable-hooks"),
        ("git reset --hard; echo 'unclosed", "reset-hard"),
        ("echo " + "$(" * 500 + "git status" + ")" * 500, "unknown"),
    ],
    ids=lambda value: value[:50],
)
def test_stops(root, command, rule):
    assert set(rules(root, command)) == {f"git.{rule}"}


@pytest.mark.parametrize(
    "command",
    [
        "git co main",
        "git checkout docs",
        "git checkout --theirs -- src/app.py",
        "git switch -C brand-new main",
        "git branch -M trunk",
        "git commit --amend --no-edit",
        "git commit -uno -m x",
        "git commit --no-verify --verify -m x",
        "git merge --no-verify-signatures main",
        "HUSKY=0 git status",
        "git push --help",
        "git status; echo 'unclosed",
    ],
)
def test_passes(root, command):
    assert rules(root, command) == []


def test_amending_asks_once_the_commit_is_on_a_remote(tmp_path):
    root = make_project(tmp_path)
    git(root, "update-ref", "refs/remotes/origin/main", "HEAD")
    assert rules(root, "git commit --amend") == ["git.rewrite"]


def test_discarding_work_is_seen_inside_a_compound_command(root):
    (verdict,) = check(shell_event(root, "git reset HEAD && git checkout -- ."))
    assert (verdict.action, verdict.command) == ("ask", "git checkout -- .")
    assert "git stash" in verdict.instead


@pytest.mark.parametrize(
    ("command", "actions"),
    [
        ('git commit -m "fix: --no-verify edge case"', []),
        ("git commit -m \"$(cat <<'EOF'\nfix: --no-verify edge case\nEOF\n)\"", []),
        ("git commit -F - <<EOF\nfix: --no-verify edge case\nEOF", []),
        ("git commit --no-verify", ["deny"]),
    ],
)
def test_a_flag_in_a_commit_message_is_only_text(root, command, actions):
    assert [verdict.action for verdict in check(shell_event(root, command))] == actions
