"""The usual shape of a harness plugin. Like `reporeins.api`, this is imported on every run."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from reporeins.api import Change, Finding, Harness, Output, Runtime, Signal, Site, hookimpl

if TYPE_CHECKING:
    from reporeins.api.compilation import Compilation
    from reporeins.api.native import Found
    from reporeins.api.project import Build
    from reporeins.api.tree import Tree


class Adapter:
    """The hooks of a harness, each of which imports one module of `package` when it is called.

    A plugin assigns those that it has, as in `reporeins_compile = adapter.compile`. The client's
    terminal sets `variables`, and only it reads `paths`: either shows that it is in use.
    """

    def __init__(
        self,
        package: str | None,
        declared: Harness,
        *,
        variables: Iterable[str],
        paths: Iterable[str],
    ) -> None:
        self.package = str(package)
        self.declared = declared
        self.variables = variables
        self.paths = paths

    def _module(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    @hookimpl
    def harness(self) -> Harness:
        return self.declared

    @hookimpl
    def detect(self, tree: Tree, environ: Mapping[str, str]) -> list[Signal]:
        evidence = [f"${n} is set in this terminal" for n in self.variables if environ.get(n)]
        evidence += filter(tree.exists, self.paths)
        return [Signal("harness", self.declared.id, text) for text in evidence]

    @hookimpl
    def read(self, tree: Tree) -> list[Found | Finding]:
        """Calls `reader.read(tree)`, for `reporeins_import`."""
        return list(self._module("reader").read(tree))

    @hookimpl
    def runtime(self) -> Runtime:
        """Vendors `runtime/`, which has the codec."""
        return Runtime(self.package)

    @hookimpl
    def compile(self, build: Build) -> Output:
        """Calls `content.compile_content(build)`."""
        output: Output = self._module("content").compile_content(build)
        return output

    @hookimpl
    def install(self, build: Build) -> list[Change]:
        """Calls `wiring.wire(build)`."""
        return list(self._module("wiring").wire(build))

    @hookimpl
    def install_user(self, build: Build) -> tuple[Site, list[Change]]:
        """In place of `install`, for wiring that goes to `wiring.site(root)` in the user's home."""
        return self.sites(build.root)[0], self.install(build)

    @hookimpl
    def sites(self, root: Path) -> list[Site]:
        """Goes with `install_user`."""
        return [self._module("wiring").site(root)]

    @hookimpl
    def validate(self, compilation: Compilation) -> list[Finding]:
        """Runs `checks.CHECKS`."""
        from reporeins.api.checks import gather

        return gather(compilation, *self._module("checks").CHECKS)
