"""What shows React in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "react",
    __file__,
    clues=("npm:react", "npm:next", "npm:react-native", "npm:ink"),
    areas={
        "front": ("npm:react-dom", "npm:next", "npm:react-native"),
        "back": ("npm:drizzle-orm", "npm:@prisma/client", "npm:pg", "npm:postgres", "npm:mongoose"),
    },
    toolchain="reporeins.api.survey.npm",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
