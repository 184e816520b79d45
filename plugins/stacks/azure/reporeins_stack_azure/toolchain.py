"""Commands for Bicep templates."""

from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey
from reporeins.api.survey.needs import Needs


def packages(found: Survey) -> Iterator[Package]:
    for folder, (path, *_) in found.folders("main.bicep").items():
        file = path.rpartition("/")[2]
        yield Package(folder, {"lint": Task(f"az bicep lint --file {file}", path)}, recursive=False)


def setup(needs: Needs) -> Iterator[Step]:
    if needs.runs("az"):
        yield {"run": "az bicep install"}
