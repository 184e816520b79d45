"""Write the lists that follow from the member packages: run it after adding or changing one.

The root `pyproject.toml` is one distribution that holds core and every plugin. It has core's
name, so a third-party plugin that depends on `reporeins` is satisfied by either.
"""

import json
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MARK = "# Below this line, scripts/bundle.py writes everything.\n"


def members() -> dict[str, dict[str, Any]]:
    """Each member's folder and its `pyproject.toml`, core first."""
    patterns = ("core/pyproject.toml", "harness_*/pyproject.toml", "plugins/*/*/pyproject.toml")
    files = [file for pattern in patterns for file in sorted(ROOT.glob(pattern))]
    return {f.parent.relative_to(ROOT).as_posix(): tomllib.loads(f.read_text()) for f in files}


def array(values: Iterable[str]) -> str:
    return "[\n" + "".join(f"    {json.dumps(value)},\n" for value in values) + "]"


def table(values: dict[str, str]) -> str:
    return "\n".join(f"{key} = {json.dumps(value)}" for key, value in sorted(values.items()))


def outside(requirements: Iterable[str]) -> list[str]:
    return sorted({line for line in requirements if not line.startswith("reporeins")})


def generated() -> str:
    found = members()
    projects = [member["project"] for member in found.values()]
    core = projects[0]
    paths = [
        f"{folder}/{package}"
        for folder, member in found.items()
        for package in member["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    ]
    packages = [path.rpartition("/")[2] for path in paths]
    extras: dict[str, list[str]] = {}
    plugins: dict[str, str] = {}
    for project in projects:
        plugins |= project.get("entry-points", {}).get("reporeins", {})
        for name, requirements in project.get("optional-dependencies", {}).items():
            extras[name] = outside([*extras.get(name, []), *requirements])
    optional = "\n".join(f"{name} = {json.dumps(lines)}" for name, lines in sorted(extras.items()))
    return f"""
[project]
name = "{core["name"]}"
version = "{core["version"]}+all"
description = "{core["description"]}"
readme = "README.md"
license = "{core["license"]}"
requires-python = "{core["requires-python"]}"
dependencies = {array(outside(line for p in projects for line in p["dependencies"]))}

[project.optional-dependencies]
{optional}

[project.scripts]
{table(core["scripts"])}

[project.entry-points.reporeins]
{table(plugins)}

[tool.hatch.build.targets.wheel]
packages = {array(paths)}

[tool.mypy]
strict = true
files = {array([*paths, "scripts"])}

[tool.importlinter]
root_packages = {array(packages)}
include_external_packages = true
contract_types = ["boundaries: scripts.boundaries.Boundaries"]

[[tool.importlinter.contracts]]
name = "Core, plugins and runtime keep to their sides"
type = "boundaries"

[[tool.importlinter.contracts]]
name = "Plugins are independent"
type = "independence"
modules = {array(packages[2:])}
"""


def main() -> int:
    file = ROOT / "pyproject.toml"
    text = file.read_text()
    wanted = text.partition(MARK)[0] + MARK + generated()
    if "--check" in sys.argv:
        return int(text != wanted)
    file.write_text(wanted, newline="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
