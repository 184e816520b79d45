"""What shows JavaScript in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "js",
    __file__,
    clues=("package.json",),
    areas={
        "front": (
            "npm:vue",
            "npm:nuxt",
            "npm:svelte",
            "npm:solid-js",
            "npm:preact",
            "npm:lit",
            "npm:astro",
            "npm+dev:@sveltejs/kit",
        )
    },
    toolchain="reporeins.api.survey.npm",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
