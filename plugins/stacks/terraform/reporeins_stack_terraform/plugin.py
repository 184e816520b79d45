"""What shows Terraform and OpenTofu in a repository."""

from reporeins.api.stacks import Stack

CLUES = ("*.tf", "*.tofu", "terragrunt.hcl")

stack = Stack(
    "terraform",
    __file__,
    clues=CLUES,
    areas={"infra": CLUES},
    toolchain="reporeins_stack_terraform.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
