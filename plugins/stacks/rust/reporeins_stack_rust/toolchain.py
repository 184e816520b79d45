"""Commands for a Cargo workspace or a lone crate."""

from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey, ancestors, strings, table
from reporeins.api.survey.needs import Needs


def packages(found: Survey) -> Iterator[Package]:
    manifests = {folder: paths[0] for folder, paths in found.folders("Cargo.toml").items()}
    workspaces = {folder for folder, path in manifests.items() if "workspace" in found.data(path)}
    for folder, path in manifests.items():
        if folder in workspaces or workspaces.isdisjoint(ancestors(folder)):
            scope = " --workspace" if folder in workspaces else ""
            lines = {
                "install": "cargo fetch",
                "build": f"cargo build{scope}",
                "test": f"cargo test{scope}",
                "lint": f"cargo clippy{scope} --all-targets",
            }
            name = "".join(strings(table(found.data(path), "package").get("name")))
            yield Package(
                folder,
                {role: Task(line, path) for role, line in lines.items()},
                name,
                path,
                recursive=False,
            )


def setup(needs: Needs) -> Iterator[Step]:
    if needs.file("rust-toolchain.toml", "rust-toolchain"):
        yield {"run": "rustup toolchain install && rustup component add clippy rustfmt"}
    else:
        yield {"run": "rustup update stable && rustup component add clippy rustfmt"}
