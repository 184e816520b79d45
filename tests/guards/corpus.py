"""The labelled guard cases and the project that they assume. Cases are data, and never run."""

import json
import random
import re
import string
import subprocess
from pathlib import Path

from reporeins_runtime.event import Event, FileChange
from reporeins_runtime.workspace import Workspace

CASES = Path(__file__).with_name("cases")
ALNUM = string.ascii_letters + string.digits
BASE64, URLSAFE, HEX = ALNUM + "+/", ALNUM + "-_", "0123456789abcdef"


def noise(alphabet, length):
    return "".join(random.Random(f"{alphabet}{length}").choices(alphabet, k=length))


def pem(label, start):
    body = [start + noise(BASE64, 64 - len(start)), noise(BASE64, 64), noise(BASE64, 42) + "=="]
    return "\n".join([f"-----BEGIN {label} KEY-----", *body, f"-----END {label} KEY-----"])


# The cases hold no credential, only names for these made-up values.
PLACEHOLDERS = {
    "anthropic_key": f"sk-ant-api03-{noise(URLSAFE, 93)}AA",
    "aws_doc_key_id": "AKIA{}EXAMPLE".format("IOSFODNN7"),
    "aws_key_id": "AKIA" + noise(string.ascii_uppercase + "234567", 16),
    "aws_secret": noise(BASE64, 40),
    "b64_sha256": noise(BASE64, 43) + "=",
    "b64_sha512": noise(BASE64, 86) + "==",
    "github_fine_pat": f"github_pat_{noise(ALNUM, 22)}_{noise(ALNUM, 59)}",
    "github_pat": "ghp_" + noise(ALNUM, 36),
    "github_pat_dummy": "ghp_".ljust(40, "x"),
    "gitlab_pat": "glpat-" + noise(ALNUM, 20),
    "google_api_key": "AIzaSy" + noise(URLSAFE, 33),
    "hex40": noise(HEX, 40),
    "hex64": noise(HEX, 64),
    "hf_token": "hf_" + noise(string.ascii_letters, 34),
    "jwt": f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOi{noise(ALNUM, 46)}.{noise(URLSAFE, 43)}",
    "npm_token": "npm_" + noise(ALNUM, 36),
    "openai_key": f"sk-proj-{noise(URLSAFE, 74)}T3BlbkFJ{noise(ALNUM, 74)}",
    "openssh_key": pem("OPENSSH PRIVATE", "b3BlbnNzaC1rZXktdjEA"),
    "password": f"{noise(ALNUM, 9)}47{noise(ALNUM, 11)}",
    "private_key": pem("RSA PRIVATE", "MIIE"),
    "private_key_json": pem("PRIVATE", "MIIE").replace("\n", "\\n"),
    "pypi_token": "pypi-AgEIcHlwaS5vcmc" + noise(URLSAFE, 120),
    "sendgrid_key": f"SG.{noise(URLSAFE, 22)}.{noise(URLSAFE, 43)}",
    "slack_token": "-".join(
        ["xoxb", noise(string.digits, 12), noise(string.digits, 13), noise(ALNUM, 24)]
    ),
    "stripe_live": "sk_live_" + noise(ALNUM, 32),
    "uuid": "-".join(noise(HEX, 40)[at : at + n] for at, n in enumerate((8, 4, 4, 4, 12))),
}


def git(root, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *args], cwd=root, check=True, capture_output=True)


def add_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def make_project(folder):
    """A repository on a feature branch, with uncommitted work in `src/app.py`."""
    root = folder / "repo"
    add_files(root, json.loads((CASES / "project.json").read_bytes()))
    git(root, "init", "--initial-branch=main")
    git(root, "add", ".")
    git(root, "commit", "--message=Start")
    git(root, "checkout", "-b", "feature/login")
    add_files(root, {"src/app.py": "def main():\n    return 1\n# uncommitted work\n"})
    return root


def shell_event(root, command, **more):
    return Event("before_tool", Workspace(str(root)), tool="shell", command=command, **more)


def event_of(case, root):
    def filled(key):
        text = re.sub(r"(?<![\w./-])/repo\b(?![.-])", root.as_posix(), case[key])
        return re.sub(r"\{\{(\w+)\}\}", lambda name: PLACEHOLDERS[name[1]], text)

    if case["tool"] == "shell":
        return shell_event(root, filled("command"))
    path = str(root / filled("path"))
    if case["tool"] == "write":
        change = FileChange(path, filled("content"))
    else:
        change = FileChange(path, replacements=[(filled("old"), filled("content"))])
    return Event("before_tool", Workspace(str(root)), tool="edit", changes=[change])
