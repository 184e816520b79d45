"""The hooks that a plugin may implement, all since 0.1.0.

Every implementation is called, in order of plugin name, and `None` means "nothing to say". An
implementation takes only the arguments that it names. None of them may write a file.

Hooks marked "selected only" skip a harness, stack or area that config does not select.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from pathlib import Path

    from reporeins import api
    from reporeins.api.assistants import Assistant, Request
    from reporeins.api.compilation import Compilation
    from reporeins.api.native import Found
    from reporeins.api.project import Build, Project
    from reporeins.api.tree import Tree

hookspec = pluggy.HookspecMarker("reporeins")


@hookspec
def reporeins_harness() -> api.Harness | None:
    """Declare the client that this plugin compiles for."""


@hookspec
def reporeins_catalogs() -> Iterable[api.Catalog] | None:
    """Declare folders of items."""


@hookspec
def reporeins_commands() -> Iterable[api.Command] | None:
    """Declare subcommands. `--help` calls this, so import nothing heavy."""


@hookspec
def reporeins_section() -> api.Section | None:
    """Declare a top-level key of `config.yaml`."""


@hookspec
def reporeins_detect(tree: Tree, environ: Mapping[str, str]) -> Iterable[api.Signal] | None:
    """Say what the repository and the terminal show, before there is any config.

    The repository may be untrusted: read its files and run none of them.
    """


@hookspec
def reporeins_import(tree: Tree) -> Iterable[Found | api.Finding] | None:
    """Read the agent files in this plugin's formats as items, for `import` and `adopt`.

    Answer for every such file, whoever wrote it: core knows which ones are compiled. A file that
    cannot be carried over is a `Finding`, and stays in place. `reporeins.api.native` has the
    shared readers. `import --from` takes the harness's id, or else the plugin's name.
    """


@hookspec
def reporeins_runtime(project: Project) -> api.Runtime | None:
    """Declare code to vendor, with its hooks and settings. Selected only.

    A harness's runtime has a module `codec`, as `reporeins_runtime.codec` describes.
    """


@hookspec
def reporeins_setup(project: Project) -> Iterable[Mapping[str, Any]] | None:
    """Give the GitHub Actions steps that install this plugin's toolchain. Selected only."""


@hookspec
def reporeins_compile(build: Build) -> api.Output | None:
    """Give this plugin's harness its native files, and say how each item fares. Selected only.

    The answer must follow from `build` alone, the same on every machine.
    """


@hookspec
def reporeins_install(build: Build) -> Iterable[api.Change] | None:
    """Give the wiring that is not content, such as hook entries and ignore lines. Selected only.

    The answer must follow from `build` alone, the same on every machine.
    """


@hookspec
def reporeins_install_user(build: Build) -> tuple[api.Site, Iterable[api.Change]] | None:
    """Give the wiring that a client takes only from the user's home. Selected only.

    Called for `compile --user` alone. `reporeins_sites` must name the same site.
    """


@hookspec
def reporeins_sites(root: Path) -> Iterable[api.Site] | None:
    """Name the places outside the work tree that `uninstall` must clear for this project."""


@hookspec
def reporeins_validate(compilation: Compilation) -> Iterable[api.Finding] | None:
    """Check an installed project for `doctor`, without a model. Selected only."""


@hookspec
def reporeins_evaluate(compilation: Compilation) -> Iterable[api.Score] | None:
    """Score an installed project for `eval --static`. Selected only."""


@hookspec
def reporeins_reports(root: Path) -> Mapping[str, Callable[[], Any]] | None:
    """Offer JSON data to other plugins, such as the dashboard, as functions by topic.

    This is `Runtime.offers` for a plugin with no runtime. A function may raise `Refusal`. Of two
    plugins with one topic, the later wins. Selected only.
    """


@hookspec
def reporeins_assistant(root: Path, request: Request) -> Assistant | None:
    """Give what `--agent` consults. It is called for that flag alone; the first answer wins."""
