"""The vendored runtime as a process, on each interpreter of `REPOREINS_PYTHONS`."""

import json
import os
import shutil

NOISY = """\
import os, sys
def before_tool(event):
    print("noise")
    os.write(1, b"more noise")
    if event.command == "quit":
        sys.exit(0)
"""
IMPORT_ALL = """\
import pathlib, runpy, sys
sys.meta_path.insert(0, runpy.run_path(".reporeins/run.py")["Vendored"])
top = pathlib.Path(".reporeins/runtime")
for file in top.rglob("*.py"):
    __import__(".".join(file.relative_to(top).with_suffix("").parts).removesuffix(".__init__"))
"""


def hook(repo, command, kind="before_tool", **options):
    payload = json.dumps({"event": {"command": command}})
    return repo.vendored("hook", "toy", kind, stdin=payload, **options)


def test_a_fresh_clone_is_guarded_and_stays_clean(toy_project, python):
    origin = toy_project({".reporeins/hooks/noisy.py": NOISY, "sub/a": ""})
    origin.commit()
    repo = origin.clone("a clone", crlf=True)
    assert hook(repo, "ls", python=python, cwd="sub").ok().out == ""
    assert "toy.risky" in hook(repo, "risky é", python=python).ok().json["message"]
    assert hook(repo, "quit", python=python).ok().json["action"] == "deny"
    torn = repo.vendored("hook", "toy", "before_tool", stdin='{"a": "b', python=python)
    assert "JSONDecodeError" in torn.ok().json["message"]
    assert "risky é" in repo.vendored("guard", "log", python=python).ok().out
    assert repo.git("status", "--porcelain") == ""
    assert not list(repo.root.rglob("__pycache__"))


def test_every_plugins_runtime_imports_with_nothing_installed(make_repo, python):
    repo = make_repo()
    repo.init(profile="full")
    repo.spawn(python, "-I", "-S", "-c", IMPORT_ALL).ok()


def test_the_cache_never_runs_stale_code(toy_project):
    repo = toy_project()
    assert "risky is risky" in hook(repo, "risky").out
    file = repo.root / ".reporeins/runtime/reporeins_toy/hooks.py"
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(b"is risky", b"is dicey"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "risky is dicey" in hook(repo, "risky").out
    for cached in (repo.root / ".reporeins/local/cache").glob("*/reporeins_toy*"):
        cached.write_bytes(cached.read_bytes()[:40])
    assert "risky is dicey" in hook(repo, "risky").out


def test_a_missing_runtime_stops_calls_and_names_the_fix(toy_project):
    repo = toy_project()
    for lost in ("reporeins_toy", "reporeins_runtime"):
        shutil.rmtree(repo.root / ".reporeins/runtime" / lost)
        outcome = hook(repo, "ls")
        assert outcome.code == 2
        assert "reporeins compile --force" in outcome.err
        assert hook(repo, "ls", "stop").code == 1


def test_mistakes_get_usage(toy_project):
    repo = toy_project()
    assert "guard" in repo.vendored("--help").ok().out
    outcome = repo.vendored("gaurd")
    assert (outcome.code, "Did you mean 'guard'?" in outcome.err) == (2, True)


def test_uninstall_takes_what_the_hooks_left(toy_project):
    repo = toy_project()
    hook(repo, "risky")
    repo.run("uninstall", "--yes").ok()
    assert [path for path in repo.snapshot() if "local" in path or "runtime" in path] == []


KEPT_PATTERN = """\
import sys
from reporeins_runtime.event import Verdict
from reporeins_runtime.quickre import regex

def stop(event):
    found = regex(r"(?is)(?P<word>[a-zé]+)(?<!x).(\\d+)").search(event.command)
    yield Verdict("note", "project.found", f"{found['word']} {found[2]} {'re' in sys.modules}")
"""


def test_a_kept_pattern_matches_alike_without_re(toy_project, python):
    repo = toy_project({".reporeins/hooks/pattern.py": KEPT_PATTERN})
    first, second = (hook(repo, "- CAFÉ\n42", "stop", python=python).json for _ in range(2))
    assert (first["context"], second["context"]) == ("CAFÉ 42 True", "CAFÉ 42 False")
    next((repo.root / ".reporeins/local/cache").glob("patterns-*")).write_bytes(b"\xfb\xda")
    assert hook(repo, "- CAFÉ\n42", "stop", python=python).json == first
