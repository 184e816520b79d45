"""Commands for a solution, or for projects that have none."""

import re
import shlex
from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey, ancestors
from reporeins.api.survey.needs import Needs


def packages(found: Survey) -> Iterator[Package]:
    solutions = found.folders("*.sln", "*.slnx")
    projects = found.folders("*.csproj", "*.fsproj")
    loose = {
        folder: paths
        for folder, paths in projects.items()
        if solutions.keys().isdisjoint([folder, *ancestors(folder)])
    }
    # Under Microsoft.Testing.Platform, `dotnet test` takes its target as an option.
    platform = "Microsoft.Testing.Platform" in found.text(found.file("", "global.json"))
    for folder, paths in (solutions | loose).items():
        path = min(paths, key=len)
        file = path.rpartition("/")[2]
        # `dotnet` refuses to choose between several solutions or projects in a folder.
        alone = len(solutions.get(folder, [])) + len(projects.get(folder, [])) == 1
        target = "" if alone else " " + shlex.quote(f"./{file}")
        lines = {
            "install": f"dotnet restore{target}",
            "build": f"dotnet build{target}",
            "lint": f"dotnet format{target} --verify-no-changes",
        }
        if folder in solutions or re.search(r"Test\.Sdk|xunit|MSTest|TUnit", found.text(path)):
            option = " --solution" if folder in solutions else " --project"
            lines["test"] = f"dotnet test{option if platform and target else ''}{target}"
        tasks = {role: Task(line, path) for role, line in lines.items()}
        yield Package(folder, tasks, file.rpartition(".")[0], path)


def setup(needs: Needs) -> Iterator[Step]:
    pinned = needs.file("global.json")
    version = {"global-json-file": pinned} if pinned else {"dotnet-version": "8.0.x\n10.0.x"}
    yield {"uses": "actions/setup-dotnet@v5", "with": version}
