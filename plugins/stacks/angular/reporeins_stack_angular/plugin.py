"""What shows Angular in a repository."""

from reporeins.api.stacks import Stack

CLUES = ("angular.json", "npm:@angular/core")

stack = Stack(
    "angular",
    __file__,
    clues=CLUES,
    areas={"front": CLUES},
    toolchain="reporeins.api.survey.npm",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
