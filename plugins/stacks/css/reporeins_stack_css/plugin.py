"""What shows CSS, Sass and Tailwind in a repository."""

from reporeins.api.stacks import Stack

TOOLS = ("npm+dev:tailwindcss", "npm+dev:sass", "npm+dev:less", "npm+dev:stylelint")

stack = Stack(
    "css",
    __file__,
    clues=("*.css", "*.scss", "*.sass", "*.less", *TOOLS),
    areas={"front": (*TOOLS, "./index.html")},
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
