"""What shows TypeScript in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "ts",
    __file__,
    clues=("tsconfig.json", "npm+dev:typescript"),
    toolchain="reporeins.api.survey.npm",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
