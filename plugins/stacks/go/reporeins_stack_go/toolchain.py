"""Commands for each Go module."""

import re
from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey
from reporeins.api.survey.needs import Needs

_LINT_CONFIGS = (".golangci.yml", ".golangci.yaml", ".golangci.toml")


def packages(found: Survey) -> Iterator[Package]:
    for folder, (path, *_) in found.folders("go.mod").items():
        lines = {
            "install": "go mod download",
            "build": "go build ./...",
            "test": "go test ./...",
            "lint": "go vet ./...",
        }
        tasks = {role: Task(line, path) for role, line in lines.items()}
        if config := found.file(folder, *_LINT_CONFIGS) or found.file("", *_LINT_CONFIGS):
            tasks["lint"] = Task("golangci-lint run", config)
        module = re.search(r'(?m)^module\s+"?([\w./~-]+)', found.text(path))
        name = re.sub(r"/v\d+$", "", module[1]).rpartition("/")[2] if module else ""
        yield Package(folder, tasks, name, path, recursive=False)


def setup(needs: Needs) -> Iterator[Step]:
    pinned = needs.file("go.work", "go.mod")
    version = {"go-version-file": pinned} if pinned else {"go-version": "stable"}
    yield {"uses": "actions/setup-go@v6", "with": version}
    if needs.runs("golangci-lint"):
        major = "/v2" if needs.search(r"(?m)^(version)\s*[:=]", *_LINT_CONFIGS) else ""
        yield {
            "run": f"go install github.com/golangci/golangci-lint{major}/cmd/golangci-lint@latest"
        }
