import json
import os
import sys
from pathlib import Path

import pytest

from reporeins import installed

PYTHONS = [*filter(None, os.environ.get("REPOREINS_PYTHONS", "").split(os.pathsep))]


@pytest.fixture(params=PYTHONS or [sys.executable])
def python(request):
    return request.param


@pytest.fixture
def toy_project(make_repo, monkeypatch):
    """Compiles a project with the toy harness as its only plugin."""
    monkeypatch.syspath_prepend(Path(__file__).with_name("toy"))
    points = installed.entry_points()
    for name in list(points):
        monkeypatch.delitem(points, name)
    monkeypatch.setitem(points, "toy", installed.EntryPoint("reporeins_toy.plugin"))

    def make(files=None, compiles=True, **config):
        text = json.dumps({"harnesses": ["toy"], **config}, indent=1)
        repo = make_repo({".reporeins/config.yaml": text, **(files or {})})
        if compiles:
            repo.run("compile").ok()
        return repo

    return make
