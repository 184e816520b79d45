"""Runs `reporeins init` on a temporary copy of an example: fastapi, react or terraform."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import BIN, ROOT, prepare

STEPS = ("init --yes --harness claude,copilot,cursor,opencode", "check")

if __name__ == "__main__":
    prepare(dev=False)
    example = sys.argv[1] if sys.argv[1:] else "fastapi"
    copy = Path(tempfile.mkdtemp(prefix="reporeins-demo-"), example)
    shutil.copytree(ROOT / "examples" / example, copy)
    subprocess.run(["git", "init", "--quiet"], cwd=copy, check=True)
    for step in STEPS:
        print(f"\n$ reporeins {step}", flush=True)
        subprocess.run([str(BIN / "reporeins"), *step.split()], cwd=copy, check=True)
    print(f"\nLook around: {BIN / 'reporeins'} explain --dir {copy}")
