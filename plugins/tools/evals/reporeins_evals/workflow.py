"""The GitHub Actions workflow that runs the trials in shards, and merges their results."""

from collections.abc import Sequence
from typing import Any

from reporeins.api import Edit, live, render
from reporeins.api.project import Build
from reporeins_evals.settings import RESULTS

PATH = ".github/workflows/reporeins-evals.yml"
HEADER = """\
# Runs only when someone starts it, because trials cost money. It is yours to edit.
# Set the repository variable REPOREINS_SOURCE to what pip installs reporeins from, and a secret
# for each key that your client needs.
"""
INSTALL = 'pipx install "${REPOREINS_SOURCE:?Set this repository variable}"'


def edit(build: Build, harness: str, drivers: Sequence[live.Driver], shards: int) -> Edit:
    install = {"run": INSTALL, "env": {"REPOREINS_SOURCE": "${{ vars.REPOREINS_SOURCE }}"}}
    keys = {key: f"${{{{ secrets.{key} }}}}" for driver in drivers for key in driver.keys}
    choices = {"SCENARIO": "${{ inputs.scenario }}", "REPEATS": "${{ inputs.n }}"}
    command = f'reporeins eval --yes --harness {harness} --scenario "$SCENARIO" --n "$REPEATS"'
    artifact = {"name": "evals-${{ matrix.shard }}", "path": RESULTS, "include-hidden-files": True}
    history = {"fetch-depth": 0, "persist-credentials": False}
    trials: list[Any] = [
        {"uses": "actions/checkout@v5", "with": history},
        *(step for index, step in enumerate(build.setup) if step not in build.setup[:index]),
        install,
        *({"run": line} for line in dict.fromkeys(driver.install for driver in drivers)),
        {"run": f"{command} --shard ${{{{ matrix.shard }}}}/{shards}", "env": keys | choices},
        {"if": "always()", "uses": "actions/upload-artifact@v4", "with": artifact},
    ]
    summary = "echo '```'; reporeins eval report --results results; "
    summary += "reporeins eval compare --results results; echo '```'"
    merge = [
        install,
        {"uses": "actions/download-artifact@v5", "with": {"pattern": "evals-*", "path": "results"}},
        {"run": f'{{ {summary}; }} | tee -a "$GITHUB_STEP_SUMMARY"', "shell": "bash"},
    ]
    inputs = {
        "scenario": {"description": "Scenarios, with commas between", "default": "*"},
        "n": {"description": "Trials of each scenario and variant", "default": "3"},
    }
    matrix = {"fail-fast": False, "matrix": {"shard": [*range(1, shards + 1)]}}
    machine = {"runs-on": "ubuntu-latest"}
    workflow = {
        "name": "Evals",
        "on": {"workflow_dispatch": {"inputs": inputs}},
        "permissions": {"contents": "read"},
        "jobs": {
            "trials": {**machine, "timeout-minutes": 180, "strategy": matrix, "steps": trials},
            "compare": {**machine, "needs": "trials", "if": "!cancelled()", "steps": merge},
        },
    }
    return Edit(PATH, HEADER + "\n".join(render.yaml_lines(workflow)) + "\n")
