"""`update --check`: asks where each package and git catalog came from for something newer."""

import contextlib
import json
import os
import sys
import tomllib
import urllib.request
from collections.abc import Iterator
from html.parser import HTMLParser
from importlib.metadata import Distribution
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from reporeins.api import Refusal, lifecycle
from reporeins.api.tree import Tree
from reporeins_runtime.programs import output
from reporeins_runtime.secrets import mask

from . import installs
from .gitio import answer, remote_commit

PYPI = "https://pypi.org/simple"
VARIABLES = {"uv": ("UV_DEFAULT_INDEX", "UV_INDEX_URL"), "pip": ("PIP_INDEX_URL",)}
ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.5"
MAX_PAGE_BYTES = 20_000_000
SECONDS = 20


class Release(NamedTuple):
    """What one source said. `local`: there is nobody to ask. `failed`: it gave no answer."""

    name: str
    kind: Literal["package", "catalog"]
    installed: str
    state: Literal["current", "newer", "local", "failed"]
    detail: str = ""


def check(root: Path, index: str) -> Iterator[Release]:
    found = Tree(root).load(lifecycle.LOCK_PATH)
    for package in installs.distributions():
        release = Release(package.name, "package", package.version, "failed")
        try:
            yield _package(root, release, package, index)
        except Refusal as error:
            yield release._replace(detail=error.cause)
    for name, pin in lifecycle.parse_lock(found and found.data).catalogs.items():
        if pin.commit:
            release = Release(name, "catalog", pin.commit[:7], "failed")
            try:
                yield _from_git(root, release, os.path.expanduser(pin.source), pin.ref, pin.commit)
            except Refusal as error:
                yield release._replace(detail=error.cause)


def _package(root: Path, release: Release, package: Distribution, index: str) -> Release:
    origin = installs.origin(package)
    if (vcs := origin.get("vcs_info", {})).get("vcs") == "git":
        ref = vcs.get("requested_revision", "")
        return _from_git(root, release, origin["url"], ref, vcs["commit_id"])
    if origin and not index:
        return release._replace(state="local", detail=f"installed from {mask(origin['url'])}")
    have = Version(Version(package.version).public)
    offered = _versions(index or _index_of(package), package.name)
    latest = max((v for v in offered if have.is_prerelease or not v.is_prerelease), default=have)
    if Version(latest.public) > have:
        return release._replace(state="newer", detail=str(latest))
    return release._replace(state="current")


def _from_git(root: Path, release: Release, url: str, ref: str, commit: str) -> Release:
    """A branch may have moved. A tag or commit does not, so there a later release tag counts."""
    head = remote_commit(root, url, ref)
    if head and head != commit:
        return release._replace(state="newer", detail=f"{ref or 'HEAD'} is at {head[:7]}")
    if not head and not commit.startswith(ref.lower()):
        raise Refusal(f"its repository no longer has '{ref}'")
    rows = answer(root, "ls-remote", "--tags", "--refs", "--", url).splitlines() if ref else []
    latest = ref
    for tag in (row.partition("refs/tags/")[2] for row in rows):
        if head and lifecycle.is_older(latest, tag) and not Version(tag).is_prerelease:
            latest = tag
    if latest != ref:
        return release._replace(state="newer", detail=f"the tag {latest}")
    return release._replace(state="current", detail="" if head else "set to one commit")


def _index_of(package: Distribution) -> str:
    """Installers do not record the index, so this is the one that they would use again."""
    installer = "uv" if (package.read_text("INSTALLER") or "").strip() == "uv" else "pip"
    if found := next(filter(None, map(os.environ.get, VARIABLES[installer])), None):
        return found
    if installer == "pip":
        asking = (sys.executable, "-I", "-m", "pip", "config", "get", "global.index-url")
        return output(sys.prefix, *asking, check=False) or PYPI
    home = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or Path.home() / ".config"
    for file in (Path(sys.prefix, "uv-receipt.toml"), Path(home, "uv/uv.toml")):
        with contextlib.suppress(OSError, ValueError):
            settings = tomllib.loads(file.read_text("utf-8-sig"))
            settings = settings.get("tool", {}).get("options", settings)
            defaults = [one["url"] for one in settings.get("index", ()) if one.get("default")]
            if found := next(iter(defaults), settings.get("index-url")):
                return str(found)
    return PYPI


def _versions(index: str, name: str) -> Iterator[Version]:
    for filename in _files(f"{index.rstrip('/')}/{canonicalize_name(name)}/"):
        with contextlib.suppress(ValueError):
            parse = parse_wheel_filename if filename.endswith(".whl") else parse_sdist_filename
            yield parse(filename)[1]


def _files(url: str) -> list[str]:
    """The files on a page of the simple repository API, less those that are yanked."""
    try:
        parts = urlsplit(url)
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        if parts.username:
            passwords.add_password(
                None, url, unquote(parts.username), unquote(parts.password or "")
            )
        opener = urllib.request.build_opener(urllib.request.HTTPBasicAuthHandler(passwords))
        request = urllib.request.Request(url, headers={"Accept": ACCEPT})
        with opener.open(request, timeout=SECONDS) as response:
            page = response.read(MAX_PAGE_BYTES).decode(errors="replace")
            if "json" in response.headers.get_content_type():
                return [f["filename"] for f in json.loads(page)["files"] if not f.get("yanked")]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Refusal(mask(f"{url}: {error}")) from None
    links = _Links()
    links.feed(page)
    return links.files


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.files: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        fields = dict(attrs)
        if tag == "a" and "data-yanked" not in fields:
            self.files.append(unquote(urlsplit(fields.get("href") or "").path).rpartition("/")[2])
