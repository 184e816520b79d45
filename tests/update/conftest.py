import base64
import hashlib
import importlib
import itertools
import json
import shutil
from pathlib import Path

import pytest

from reporeins import installed

VERSIONS = {
    "1.0.0": Path(__file__).with_name("catalog-1.0.0"),
    "1.1.0": Path(__file__).parents[2] / "examples/catalog",
}
PLUGINS = ("claude", "cursor", "doctor", "stack-go", "stack-python", "update")
PLUGIN = """
from pathlib import Path
from reporeins.api import Catalog, hookimpl

@hookimpl
def reporeins_catalogs():
    return [Catalog("house", Path(__file__).with_name("catalog"))]
"""
serial = itertools.count()


@pytest.fixture(autouse=True)
def few_plugins(monkeypatch):
    for name in set(installed.entry_points()) - set(PLUGINS):
        monkeypatch.delitem(installed.entry_points(), name)


@pytest.fixture
def no_doctor(monkeypatch):
    """Only the tests of broken installs pay for its checks, and for the canary's process."""
    monkeypatch.delitem(installed.entry_points(), "doctor")
    monkeypatch.setattr("reporeins.api.checks.canary.fire", lambda *_: ())


@pytest.fixture
def catalog(make_repo):
    """The example catalog as a git repository at 1.0.0. `release` moves it on."""
    repo = make_repo(name="catalog")

    def release(version):
        repo.git("rm", "-rq", "--ignore-unmatch", ".")
        shutil.copytree(VERSIONS[version], repo.root, dirs_exist_ok=True)
        repo.commit(version)
        repo.git("tag", f"v{version}")

    repo.release = release
    release("1.0.0")
    return repo


@pytest.fixture
def using(make_repo):
    """A project that lists a catalog as `team`, and has not fetched it."""

    def make(source, files=None, **fields):
        repo = make_repo(files, name="shop")
        repo.init(harness="claude", stack="python")
        entry = json.dumps({"team": {"source": source, **fields}})
        repo.write(
            ".reporeins/config.yaml", repo.read(".reporeins/config.yaml") + f"catalogs: {entry}\n"
        )
        return repo

    return make


@pytest.fixture
def shop(catalog, using):
    """A committed project on version 1.0.0."""
    repo = using(catalog.root.as_uri(), {"AGENTS.md": "Our own words.\n", "README.md": "Shop\n"})
    repo.run("update", "--yes").ok()
    repo.commit()
    return repo


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Installs the distribution `house-rules`, as an installer would, in place of any before."""

    def make(version, items, origin=None):
        module = f"house_{next(serial)}"
        site = tmp_path / f"site-{module}"
        info = f"house_rules-{version}.dist-info"
        files = {
            f"{module}/__init__.py": PLUGIN,
            **{f"{module}/catalog/{path}": text for path, text in items.items()},
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: house-rules\nVersion: {version}\n",
            f"{info}/entry_points.txt": f"[reporeins]\nhouse = {module}\n",
            **({f"{info}/direct_url.json": json.dumps(origin)} if origin else {}),
        }
        rows = []
        for path, text in files.items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(text.encode())
            digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest())
            rows.append(f"{path},sha256={digest.decode().rstrip('=')},{len(text)}\n")
        (site / info / "RECORD").write_text("".join(rows) + f"{info}/RECORD,,\n")
        monkeypatch.syspath_prepend(site)
        importlib.invalidate_caches()
        point = installed.EntryPoint(module, str(site / info))
        monkeypatch.setitem(installed.entry_points(), "house", point)
        return site / module

    return make
