"""What shows .NET in a repository."""

from reporeins.api.stacks import Containing, Stack

stack = Stack(
    "dotnet",
    __file__,
    clues=("*.sln", "*.slnx", "*.csproj", "*.fsproj", Containing("global.json", r'"sdk"')),
    areas={
        "back": (
            Containing("*.csproj", r"Microsoft\.NET\.Sdk\.(?:Web|Worker)"),
            "nuget:microsoft.azure.functions.worker",
        ),
        "front": ("*.razor",),
    },
    toolchain="reporeins_stack_dotnet.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
