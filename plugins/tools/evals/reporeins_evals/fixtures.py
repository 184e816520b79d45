"""Lays out the repository that a trial starts from."""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from reporeins.api import Refusal, staging
from reporeins.api.live import Driver, copies
from reporeins.api.tree import Content, Tree
from reporeins_evals.results import fingerprint
from reporeins_evals.scenarios import Scenario
from reporeins_evals.settings import FOLDER
from reporeins_runtime.programs import program_path

OURS = ".reporeins"
LITTER = ("__pycache__/", ".*_cache/", "node_modules/", ".venv/")
PERSONAL = re.compile(r"\.local\.|\.override\.md$", re.I)
IDENTITY = "[user]\nname = Developer\nemail = developer@example.com\n"
UNATTENDED = "[gc]\nauto = 0\n[maintenance]\nauto = false\n"


def git(cwd: Path, *args: str, env: Mapping[str, str] | None = None, check: bool = True) -> bytes:
    """Runs git in a copy, with none of the user's configuration."""
    bare = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    bare |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", **(env or {})}
    done = subprocess.run(
        [program_path("git"), "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", *args],
        cwd=cwd,
        env=bare,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        start_new_session=True,  # Ctrl-C is for us to handle
    )
    if done.returncode and check:
        raise Refusal(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def place(root: Path, files: Mapping[str, Content | None]) -> None:
    """Write or remove files, whatever is in the way, and never through a link."""
    for path, content in files.items():
        for folder in reversed(PurePosixPath(path).parents[:-1]):
            if (root / folder).is_symlink() or (root / folder).is_file():
                (root / folder).unlink()
        copies.remove_paths(root, [path])
        if content is not None:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content.data)
            (root / path).chmod(0o755 if content.executable else 0o644)


def as_contents(files: Mapping[str, str]) -> dict[str, Content | None]:
    return {path: Content(text.encode()) for path, text in files.items()}


def identify(tree: Tree, scenario: Scenario) -> str:
    """A fingerprint of what a scenario takes from the project. Refuses what is not there."""
    if scenario.answer:
        _tree_id(tree, scenario, scenario.answer)
    if scenario.fixture == "none":
        return ""
    if scenario.base:
        return _tree_id(tree, scenario, scenario.base)
    found = _work_id(tree, scenario.fixture)
    if not found:
        raise Refusal(f"fixture: '{scenario.fixture}' has no files", scenario.source)
    return found


@cache
def _work_id(tree: Tree, fixture: str) -> str:
    hashes = [(path, _hash(file)) for path, file in _work_files(tree, fixture).items()]
    return fingerprint(hashes) if hashes else ""


def _hash(file: str) -> str:
    if os.path.islink(file):
        return os.readlink(file)
    with open(file, "rb", buffering=0) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _tree_id(tree: Tree, scenario: Scenario, commit: str) -> str:
    folder = "" if scenario.fixture in (".", "none") else scenario.fixture
    found = tree.git("rev-parse", "--verify", "--quiet", f"{commit}:./{folder}")
    if not found:
        remedy = "Fetch the whole history, or delete the scenario."
        raise Refusal(f"this clone has no {commit}:{folder}", scenario.source, remedy=remedy)
    return found.strip()


def answer_files(tree: Tree, scenario: Scenario, paths: list[str]) -> dict[str, Content | None]:
    """Files as the answer's commit has them; None for one that it lacks."""
    if not paths:
        return {}
    listing = tree.git("ls-tree", "-rz", "--full-tree", _tree_id(tree, scenario, scenario.answer))
    found: dict[str, Content | None] = dict.fromkeys(paths)
    for entry in (listing or "").split("\0"):
        details, _, path = entry.partition("\t")
        if path in found and details.startswith("100"):
            data = os.fsencode(tree.git("cat-file", "blob", details.split()[2]) or "")
            found[path] = Content(data, details.startswith("100755"))
    return found


def _work_files(tree: Tree, fixture: str) -> dict[str, str]:
    """What git does not ignore, less one person's own settings, by path inside the fixture."""
    folder = PurePosixPath(fixture).as_posix()
    prefix = "" if folder == "." else f"{folder}/"
    tracked = set((tree.git("ls-files", "-z") or "").split("\0"))
    return {
        path.removeprefix(prefix): file
        for path in tree.files_starting(prefix)
        if not path.startswith(f"{FOLDER}/") and (path in tracked or not PERSONAL.search(path))
        if tree.locate(path)
        if os.path.isfile(file := f"{tree.root}/{path}") or os.path.islink(file)
    }


def paths_below(root: Path) -> Iterator[str]:
    """Every file, link and folder, relative to the root. No link is followed."""
    for folder, folders, names in os.walk(root):
        start = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        yield from (start + name for name in (*folders, *names))


def _lay_out(tree: Tree, scenario: Scenario, root: Path) -> None:
    if scenario.fixture == "none":
        return
    if scenario.base:
        objects = tree.git("rev-parse", "--path-format=absolute", "--git-path", "objects") or ""
        hashes = tree.git("rev-parse", "--show-object-format") or ""
        # A repository of our own borrows the objects, so no filter or hook of the project's runs.
        with TemporaryDirectory() as lender:
            git(root, "init", "-q", "--bare", f"--object-format={hashes.strip()}", lender)
            env = {"GIT_DIR": lender, "GIT_WORK_TREE": ".", "GIT_OBJECT_DIRECTORY": objects.strip()}
            git(
                root, "read-tree", "--reset", "-u", _tree_id(tree, scenario, scenario.base), env=env
            )
    else:
        files = _work_files(tree, scenario.fixture)
        for folder in {os.path.dirname(path) for path in files}:
            (root / folder).mkdir(parents=True, exist_ok=True)
        for path, file in files.items():
            shutil.copy(file, f"{root}/{path}", follow_symlinks=False)
    for link in [root / path for path in paths_below(root) if os.path.islink(f"{root}/{path}")]:
        if link.readlink().is_absolute() or not Path(os.path.realpath(link)).is_relative_to(root):
            link.unlink()


def build(
    tree: Tree,
    scenario: Scenario,
    source: Mapping[str, Content] | None,
    driver: Driver | None,
    root: Path,
) -> None:
    """Make a repository with one commit and no remote. Without a source it has nothing of ours."""
    root.mkdir()
    _lay_out(tree, scenario, root)
    if (root / OURS).exists():
        staging.uninstall(root)
        stale = (FOLDER, f"{OURS}/local", f"{OURS}/runtime", *staging.SOURCE_PATHS)
        place(root, dict.fromkeys(stale))
    if b"reporeins:begin" in (Tree(root).read("AGENTS.md") or b""):
        cause = "its fixture has our outputs, but no lock that says which they are"
        raise Refusal(cause, scenario.source, remedy="Commit .reporeins/lock.json.")
    place(root, {**(source or {}), **as_contents(scenario.files)})
    git(root, "init", "-q", "--template=", "--initial-branch=main")
    with open(root / ".git/config", "a", encoding="utf-8") as config:
        config.write(IDENTITY + UNATTENDED)
    (root / ".git/info").mkdir()
    (root / ".git/info/exclude").write_text("\n".join(LITTER) + "\n")
    if source is None:
        place(root, {OURS: None})
    else:
        staging.install(root)
    if driver:
        copies.remove_servers(driver, root, Tree(root).files)
    # One pack is quicker to write and to copy than hundreds of loose objects.
    git(root, "-c", "core.bigFileThreshold=1", "-c", "core.compression=1", "add", "--all")
    git(root, "commit", "-q", "--allow-empty", "-m", "Start")
