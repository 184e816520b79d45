"""What shows Rust in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "rust",
    __file__,
    clues=("Cargo.toml",),
    areas={
        "back": (
            "cargo:axum",
            "cargo:actix-web",
            "cargo:rocket",
            "cargo:warp",
            "cargo:poem",
            "cargo:tonic",
        ),
        "front": ("cargo:leptos", "cargo:yew", "cargo:dioxus"),
    },
    toolchain="reporeins_stack_rust.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
