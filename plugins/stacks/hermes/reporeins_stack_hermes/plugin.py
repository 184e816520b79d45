"""What shows Hermes Agent plugins in a repository."""

from reporeins.api.stacks import Containing, Stack

stack = Stack(
    "hermes",
    __file__,
    clues=(
        "pypi+dev:hermes-agent",
        Containing("plugin.yaml", r"(?m)^provides_(?:tools|hooks)\b"),
        Containing("pyproject.toml", r"hermes_agent\.plugins"),
    ),
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
