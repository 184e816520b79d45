"""The copy of a repository that a client may read."""

import re
import shutil
from pathlib import Path

from reporeins.api import staging
from reporeins.api.live.copies import LARGEST_OTHER_FILE
from reporeins.api.tree import Tree

AUTOMATION = re.compile(r"\.(github/workflows|circleci|buildkite|gitlab|ci|devcontainer|husky)/")
"""The hidden folders that tell how a project is built. In any other, a client may find hooks."""
CREDENTIALS = re.compile(
    r"\.env(rc|\.(?!(example|sample|template)$).*)?|\.(npmrc|netrc|pypirc|git-credentials)"
    r"|id_(rsa|ecdsa|ed25519)|.*\.(env|pem|key|p12|pfx|tfstate|tfvars)"
)


def for_reading(tree: Tree, target: Path) -> list[str]:
    """Copy what git does not ignore, less credentials and all that a client would run. No links."""
    harnesses = staging.installed_harnesses().values()
    settings = {f"/{path.lower()}/" for harness in harnesses for path in harness.reads}

    def wanted(path: str) -> bool:
        path = path.lower()
        start = AUTOMATION.match(path)
        *folders, name = path[start.end() if start else 0 :].split("/")
        hidden = any(folder.startswith(".") for folder in folders)
        loaded = any(part in f"/{path}/" for part in settings)
        return not (hidden or loaded or CREDENTIALS.fullmatch(name))

    copied = []
    for path in filter(wanted, tree.files):
        real = tree.locate(path)
        if real is None or (real != path and not wanted(real)):
            continue
        source = tree.root / real
        if source.is_file() and source.stat().st_size <= LARGEST_OTHER_FILE:
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / path)
            copied.append(path)
    return copied
