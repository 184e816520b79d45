"""Runs the tests, installing what they need first. Arguments go to pytest."""

import subprocess
import sys

from environment import BIN, ROOT, prepare

if __name__ == "__main__":
    prepare(dev=True)
    pytest = [str(BIN / "python"), "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
    sys.exit(subprocess.run([*pytest, *sys.argv[1:]], cwd=ROOT, check=False).returncode)
