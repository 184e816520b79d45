"""Reads an outside catalog from its folder or git repository. Nothing in it is executed."""

import io
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from reporeins.api import Refusal, lifecycle
from reporeins.api.config import CONFIG_PATH, OutsideCatalog
from reporeins.api.hidden import hidden_characters
from reporeins.api.items import KINDS
from reporeins.api.lifecycle import Copy, Pin
from reporeins.api.tree import UNLISTED, Content, Tree, decode
from reporeins_runtime import secrets

from .gitio import ANY, answer, git

MANIFEST = "catalog.yaml"
NOTICES = re.compile(r"(licen[cs]e|notice|copying)(\.\w+)?", re.IGNORECASE)
URL = re.compile(r"[\w+.-]+://|[\w.-]+@[\w.-]+:|.*\.git/?$")
PASSWORD = re.compile(r"https?://[^/@]*:[^/@]+@", re.IGNORECASE)
MAX_FILES = 5000
MAX_BYTES = 20_000_000
DOWNGRADE = "Pass --downgrade if you mean to go back."


def is_git(wanted: OutsideCatalog) -> bool:
    return bool(wanted.ref or URL.match(wanted.source))


def local_folder(root: Path, wanted: OutsideCatalog) -> Path:
    return root / os.path.expanduser(wanted.source) / wanted.path


def is_pinned(wanted: OutsideCatalog, pin: Pin | None) -> bool:
    return pin is not None and wanted == OutsideCatalog(pin.source, pin.ref, pin.path)


def fetch(root: Path, name: str, wanted: OutsideCatalog, old: Pin | None, downgrade: bool) -> Copy:
    """The catalog as its source has it now."""
    try:
        if not wanted.source:
            raise Refusal("has no `source`", CONFIG_PATH, remedy="Give a git URL or a folder.")
        if PASSWORD.match(wanted.source) or any(secrets.find(wanted.source)):
            remedy = "Take it out: git's credential helper or an SSH key gives access."
            raise Refusal("its URL holds a password or a token", CONFIG_PATH, remedy=remedy)
        if is_git(wanted):
            commit, files = _from_git(root, wanted, old.commit if old and not downgrade else "")
        else:
            commit, files = "", _from_folder(local_folder(root, wanted))
        files = _respelled(files)
        if not any("/" in path for path in files):
            remedy = "`source` and `path` must lead to the folder that holds rules/, skills/..."
            raise Refusal("has no items", CONFIG_PATH, remedy=remedy)
        _refuse_hidden(files)
        version = _version(files)
        if old and not downgrade and lifecycle.is_older(version, old.version):
            raise Refusal(f"{version} is older than the lock's {old.version}", remedy=DOWNGRADE)
    except Refusal as error:
        raise Refusal(f"catalog '{name}': {error.cause}", *error.args[1:]) from None
    return Copy(Pin(wanted.source, version, wanted.ref, wanted.path, commit), files)


def _belongs(path: str) -> bool:
    """Items, the manifest and the licence. The rest of the repository is not copied."""
    if lifecycle.LITTER.search(path) or UNLISTED.intersection(path.split("/")):
        return False
    parts = path.lower().split("/")
    if parts[0] in lifecycle.SELECTED_BY:
        return len(parts) > 3 and parts[2] in KINDS
    return parts[0] in KINDS if parts[1:] else parts == [MANIFEST] or bool(NOTICES.fullmatch(path))


def _respelled(files: Mapping[str, Content]) -> dict[str, Content]:
    paths: dict[str, str] = {}
    for path in files:
        if (other := paths.setdefault(_spelled(path), path)) != path:
            raise Refusal(f"differs from {other} only in case", path, remedy="Have one removed.")
    return {spelled: files[path] for spelled, path in paths.items()}


def _spelled(path: str) -> str:
    """With the names that the layout fixes in lower case, as every system then reads them."""
    parts = path.split("/")
    for place in (0, 2) if parts[0].lower() in lifecycle.SELECTED_BY else (0,):
        parts[place] = parts[place].lower()
    return path if NOTICES.fullmatch(path) else "/".join(parts)


def _check(sizes: Mapping[str, int], links: Iterable[str]) -> None:
    for path in links:
        raise Refusal("is a link or a submodule", path, remedy="Catalogs hold plain files.")
    for path in sizes:
        if not path.isprintable() or "\\" in path or {"", ".", ".."} & set(path.split("/")):
            raise Refusal(f"{path!a} cannot be a file's name", remedy="Have it renamed.")
    if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_BYTES:
        raise Refusal(f"has more than {MAX_FILES:,} files or {MAX_BYTES // 1_000_000} MB")


def _from_folder(folder: Path) -> dict[str, Content]:
    if not folder.is_dir():
        remedy = "Correct `source`. A folder's path starts at the project's root."
        raise Refusal(f"{folder} is not a folder", CONFIG_PATH, remedy=remedy)
    tree = Tree(folder)
    names, tops = os.listdir(folder), {*KINDS, *lifecycle.SELECTED_BY}
    below = (path for name in names if name.lower() in tops for path in tree.walk(name))
    paths = sorted(filter(_belongs, (*names, *below)))
    if ignored := answer(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard"):
        # A checkout's `.env` must not reach the project. A folder that is ignored whole may.
        paths = sorted(set(paths) - set(ignored.split("\0"))) or paths
    links = [path for path in paths if not tree.locate(path) or not (folder / path).exists()]
    _check({path: (folder / path).stat().st_size for path in paths if path not in links}, links)
    return {path: content for path in paths if (content := tree.load(path))}


def _from_git(root: Path, wanted: OutsideCatalog, pinned: str) -> tuple[str, dict[str, Content]]:
    """Files are read from git's objects, so no checkout runs a filter or follows a link."""
    with tempfile.TemporaryDirectory() as temporary:
        clone = Path(temporary)
        source = os.path.expanduser(wanted.source)
        if sys.stderr.isatty():  # a line that ticks would hide git's prompt for a password
            print(f"Fetching {source!r} ...", file=sys.stderr)
        try:
            git(root, "clone", "--bare", "--quiet", "--template=", "--", source, temporary)
        except Refusal as error:
            remedy = "Check `source` in config. `--offline` goes on with the project's copy."
            raise Refusal(error.cause, remedy=remedy) from None
        here, ref = {"GIT_DIR": temporary}, f"{wanted.ref or 'HEAD'}^{{commit}}"
        found = git(clone, "rev-parse", "--verify", "--end-of-options", ref, env=here, codes=ANY)
        if found.returncode:
            cause = f"its repository has no '{wanted.ref or 'HEAD'}'"
            raise Refusal(cause, CONFIG_PATH, remedy="Set `ref` to a branch, tag or commit.")
        commit = found.stdout.decode().strip()
        ancestry = ("merge-base", "--is-ancestor", "--end-of-options", commit, pinned)
        if pinned not in ("", commit) and not git(clone, *ancestry, env=here, codes=ANY).returncode:
            cause = f"{commit[:7]} comes before the lock's {pinned[:7]}"
            raise Refusal(cause, remedy=DOWNGRADE)
        listing = git(clone, "ls-tree", "-r", "-l", "-z", commit, env=here).stdout
        start = "".join(f"{part}/" for part in re.split(r"[/\\]", wanted.path) if part.strip("."))
        rows = {}
        for row in os.fsdecode(listing).split("\0"):
            facts, _, path = row.partition("\t")
            if path.startswith(start) and (_belongs(path := path[len(start) :]) or path in KINDS):
                rows[path] = facts.split()
        links = [path for path, (mode, *_) in rows.items() if not mode.startswith("100")]
        _check({path: int(row[3]) for path, row in rows.items() if path not in links}, links)
        names = "".join(f"{row[2]}\n" for row in rows.values()).encode()
        blobs = io.BytesIO(git(clone, "cat-file", "--batch", stdin=names, env=here).stdout)
    files = {}
    for path, (mode, _, _, size) in rows.items():
        blobs.readline()
        files[path] = Content(blobs.read(int(size) + 1)[:-1], mode == "100755")
    return commit, files


def _refuse_hidden(files: Mapping[str, Content]) -> None:
    for path, content in files.items():
        try:
            text = content.data.decode()
        except UnicodeDecodeError:
            continue  # as an item it is refused, and as a skill's file it needs consent
        for line, name in hidden_characters(text):
            remedy = "Agents would read what reviewers cannot see. Have it taken out."
            raise Refusal(f"has a hidden character, {name}", path, line, remedy)


def _version(files: Mapping[str, Content]) -> str:
    text = decode(files[MANIFEST].data, MANIFEST) if MANIFEST in files else ""
    fields = lifecycle.yaml.parse(text, MANIFEST) or {}
    if not isinstance(fields, dict):
        raise Refusal("expected 'key: value' pairs", MANIFEST, 1, "Write `version: 1.0.0`.")
    return next((str(v or "") for key, v in fields.items() if key.lower() == "version"), "")
