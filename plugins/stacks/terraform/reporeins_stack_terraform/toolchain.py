"""Commands that need no credentials and touch no state."""

import re
from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey, folder_of
from reporeins.api.survey.needs import Needs


def packages(found: Survey) -> Iterator[Package]:
    modules = found.folders("*.tf", "*.tofu")
    if not modules:
        return
    locks = (found.text(found.file(folder, ".terraform.lock.hcl")) for folder in modules)
    tofu = any(found.find("*.tofu", ".opentofu-version")) or any("opentofu.org" in t for t in locks)
    program = "tofu" if tofu else "terraform"
    first = next(iter(modules.values()))[0]
    yield Package("", {"lint": Task(f"{program} fmt -check -recursive", first)})
    # A child module is validated through the root modules that call it.
    roots = [folder for folder in modules if "modules" not in folder.split("/")] or list(modules)
    tests = found.find("*.tftest.hcl", "*.tofutest.hcl", tests=True)
    suites: dict[str, list[str]] = {}
    for path in tests:
        suites.setdefault(re.sub(r"(?:^|/)tests$", "", folder_of(path)), []).append(path)
    for folder in roots:
        path = modules[folder][0]
        tasks = {
            "install": Task(f"{program} init -backend=false", path),
            "typecheck": Task(f"{program} validate", path),
        }
        suite = suites.get(folder, [])
        if suite and all(_is_harmless(found.text(test)) for test in suite):
            tasks["test"] = Task(f"{program} test", suite[0])
        yield Package(folder, tasks, recursive=False)


def _is_harmless(test: str) -> bool:
    """A run applies unless told to plan, and a provider that is not mocked is the real one."""
    head, *runs = re.split(r"(?m)^run\b", test)
    plans = all(re.search(r"(?m)^[ \t]*command *= *plan\b", run) for run in runs)
    return plans and re.search(r"(?m)^mock_provider\b", head) is not None


def setup(needs: Needs) -> Iterator[Step]:
    if needs.runs("tofu"):
        yield {"uses": "opentofu/setup-opentofu@v1", "with": {"tofu_wrapper": False}}
        return
    version = needs.search(r"^\s*(\d[\w.-]*)", ".terraform-version") or "latest"
    settings = {"terraform_version": version, "terraform_wrapper": False}
    yield {"uses": "hashicorp/setup-terraform@v3", "with": settings}
