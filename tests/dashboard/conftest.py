import json
import os
import sys

import pytest

from tests.evals.kit import stand_in_path


@pytest.fixture
def repo(make_repo, monkeypatch, tmp_path):
    repo = make_repo({"app.py": "import store\n", "store.py": ""})
    monkeypatch.setenv("PATH", stand_in_path(tmp_path / "bin"))
    repo.init(harness="claude", stack="none")
    return repo


@pytest.fixture
def gh(repo, tmp_path):
    """Puts a `gh` on PATH, and returns the file in which it notes its arguments."""

    def install(answer, code=0):
        program, calls = tmp_path / "bin/gh", tmp_path / "gh-calls"
        text = answer if isinstance(answer, str) else json.dumps(answer)
        program.write_text(
            f"#!{os.path.realpath(sys.executable)} -IS\nimport sys\n"
            f"open({str(calls)!r}, 'w').write(' '.join(sys.argv[1:]))\n"
            f"print({text!a}, file=sys.{'stderr' if code else 'stdout'})\nsys.exit({code})\n"
        )
        program.chmod(0o755)
        return calls

    return install
