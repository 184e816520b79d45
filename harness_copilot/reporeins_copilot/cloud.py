"""The workflow that prepares the cloud agent's machine."""

from reporeins.api import File, render
from reporeins.api.project import Build
from reporeins.api.survey.needs import Needs

JOB = "copilot-setup-steps"
"""GitHub runs only a job of this name."""
PATH = f".github/workflows/{JOB}.yml"
OTHER_SPELLING = f".github/workflows/{JOB}.yaml"
TASK_RUNNERS = {"just": "pipx install rust-just", "task": "npm install --global @go-task/cli"}
HEADER = (
    "# Prepares the machine of Copilot's cloud agent, once this file is on the default branch.\n"
    "# It is yours to edit: reporeins wrote it once and will not update it.\n"
)


def setup_steps(build: Build) -> list[File]:
    """Nothing where there is nothing to install, so that a later compile can still seed it."""
    needs = Needs(build)
    wanted = [*build.setup]
    wanted += ({"run": line} for program, line in TASK_RUNNERS.items() if needs.runs(program))
    # Stacks that share a toolchain give the same steps.
    steps = [step for index, step in enumerate(wanted) if step not in wanted[:index]]
    install = build.config.commands.get("install", "").replace("${{", "${{ '${{' }}")
    if install and all(step.get("run") != install for step in steps):
        steps.append({"name": "Install dependencies", "run": install})
    if not steps:
        return []
    changed = {"paths": [PATH]}
    workflow = {
        "name": "Copilot setup steps",
        "on": {"workflow_dispatch": {}, "push": changed, "pull_request": changed},
        "jobs": {
            JOB: {
                "runs-on": "ubuntu-latest",
                "timeout-minutes": 30,
                "permissions": {"contents": "read"},
                "steps": [{"uses": "actions/checkout@v5"}, *steps],
            }
        },
    }
    text = HEADER + "\n".join(render.yaml_lines(workflow)) + "\n"
    return [File(PATH, text, seed=True, yields_to=(OTHER_SPELLING,))]
