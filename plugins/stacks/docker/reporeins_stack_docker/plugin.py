"""What shows Docker and Compose in a repository."""

from reporeins.api.stacks import Containing, Stack

stack = Stack(
    "docker",
    __file__,
    clues=(
        "Dockerfile",
        Containing("Dockerfile.*", r"(?m)^FROM(?= )"),
        "*.dockerfile",
        "Containerfile",
        "compose.yaml",
        "compose.yml",
        "docker-compose*.yml",
        "docker-compose*.yaml",
    ),
    areas={
        "ops": (
            "Chart.yaml",
            "kustomization.yaml",
            "skaffold.yaml",
            "compose.prod*",
            "docker-compose.prod*",
        )
    },
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
