"""What shows Azure in a repository."""

from reporeins.api.stacks import Containing, Stack

TEMPLATES = (
    "*.bicep",
    "azuredeploy.json",
    Containing("*.tf", r'hashicorp/azurerm|provider "azurerm"'),
)

stack = Stack(
    "azure",
    __file__,
    clues=(
        *TEMPLATES,
        "azure.yaml",
        Containing("host.json", r"Microsoft\.Azure\.Functions|applicationInsights"),
        "npm:@azure/*",
        "pypi:azure-*",
        "nuget:azure.*",
        "nuget:microsoft.azure.*",
        "maven:com.azure*",
        "golang:github.com/azure/azure-sdk-for-go*",
        "cargo:azure_*",
    ),
    areas={"infra": TEMPLATES},
    toolchain="reporeins_stack_azure.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
