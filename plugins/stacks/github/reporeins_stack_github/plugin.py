"""What shows GitHub Actions in a repository."""

from reporeins.api.stacks import Containing, Stack

WORKFLOWS = (".github/workflows/*.yml", ".github/workflows/*.yaml")
OWN_WORKFLOW = r"\A(?!(?s:.*)\bcopilot-setup-steps[\"']?:)"
"""Any but the one that prepares a cloud agent, which reporeins may have seeded."""
CLOUD_LOGIN = r"azure/login|aws-actions/configure-aws-credentials|google-github-actions/auth"

stack = Stack(
    "github",
    __file__,
    clues=(
        *(Containing(files, OWN_WORKFLOW) for files in WORKFLOWS),
        "./action.yml",
        "./action.yaml",
    ),
    areas={"ops": [Containing(files, CLOUD_LOGIN) for files in WORKFLOWS]},
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
