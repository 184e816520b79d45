"""Headless Chromium, cut off from the network."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--hide-scrollbars"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def find() -> str:
    return shutil.which("chromium") or shutil.which("chromium-browser") or ""


def run(page: Path, *flags: str, dark: bool = False) -> str:
    scheme = f"--blink-settings=preferredColorScheme={int(not dark)}"
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [find(), *FLAGS, scheme, f"--user-data-dir={profile}", *flags, page.as_uri()]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=120, check=True
        ).stdout
