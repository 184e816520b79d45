"""What a command needs in order to put a question to the user's client."""

import json
import os
import shutil
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from attrs import frozen

from reporeins.api import Harness, Refusal, live, staging
from reporeins.api.config import Config
from reporeins.api.reading import read_model
from reporeins.api.tree import decode
from reporeins_runtime.errors import did_you_mean


@frozen
class Script:
    """A file of steps for the scripted model."""

    version: int = 1
    steps: Any = None


def read_script(path: str) -> list[live.Step]:
    script = read_model(Script, decode(Path(path).read_bytes(), path), path, Script().version)
    return live.load_script(script.steps, path)


def choose(config: Config, name: str) -> tuple[Harness, live.Driver]:
    """The named harness, or else the first of config's whose client is installed."""
    known = staging.installed_harnesses()
    drivers = {key: driver for key in known if (driver := live.driver_of(known[key]))}
    usable = [key for key in config.harnesses if key in drivers]
    found = [key for key in usable if shutil.which(drivers[key].program)]
    name = name.lower() or next(iter(found + usable), "")
    if name not in drivers:
        cause = f"'{name}' is no harness" if name else "this project has no harness"
        raise Refusal(f"{cause} that can run headless", remedy=did_you_mean(name, [*drivers]))
    return known[name], drivers[name]


def find(harness: Harness, driver: live.Driver, scripted: bool) -> live.Client:
    """The client, ready to run. Call this before anything is spent."""
    if not (scripted or any(map(os.environ.get, driver.keys))):
        cause = f"a session has a fresh home folder, so {harness.title} is not logged in there"
        raise Refusal(cause, remedy=f"Set what it needs of {', '.join(driver.keys)}.")
    temp = Path(gettempdir()).resolve()
    for folder in (temp, *temp.parents):
        for path in (folder / name for name in (*harness.instruction_files, *harness.reads)):
            if os.path.isfile(path) or (os.path.isdir(path) and os.listdir(path)):
                remedy = f"Point TMPDIR at a folder outside {folder}."
                raise Refusal("would reach every session", str(path), remedy=remedy)
    client = live.find(driver)
    if client is None:
        raise Refusal(f"`{driver.program}` is not on PATH", remedy=f"Run `{driver.install}`.")
    return client


def last_object(text: str) -> dict[str, Any]:
    """Models put prose and fences around their JSON."""
    found, start, decoder = None, text.find("{"), json.JSONDecoder(strict=False)
    while start >= 0:
        try:
            found, end = decoder.raw_decode(text, start)
        except ValueError, RecursionError:
            end = start + 1
        start = text.find("{", end)
    if not isinstance(found, dict):
        raise ValueError("it has no JSON object")
    return found
