"""The import-linter contract: core, plugins and the vendored runtime keep apart, with no cycle."""

import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph, build_graph
from importlinter import Contract, ContractCheck, output

CORE, RUNTIME = "reporeins", "reporeins_runtime"


def _within(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def breach(importer: str, imported: str) -> str:
    """Why this import is not allowed; empty if it is."""
    home, target = importer.partition(".")[0], imported.partition(".")[0]
    if home == RUNTIME or (home != CORE and _within(importer, f"{home}.runtime")):
        allowed = target in (RUNTIME, *sys.stdlib_module_names)
        if not (allowed or _within(imported, f"{home}.runtime")):
            return "vendored code has only the standard library and the runtime"
    elif home == CORE:
        if target.startswith("reporeins_") and target != RUNTIME:
            return "core names no plugin"
    elif target == CORE and not _within(imported, f"{CORE}.api"):
        return "a plugin uses only reporeins.api"
    return ""


def _breaches(graph: ImportGraph) -> Iterator[str]:
    for importer in sorted(graph.modules):
        for imported in sorted(graph.find_modules_directly_imported_by(importer)):
            if why := breach(importer, imported):
                yield f"{importer} imports {imported}: {why}"


def cycles(graph: ImportGraph, but: str = "") -> list[str]:
    """One cycle, if there is any without the imports inside the package `but`."""
    imports = {
        name: [
            other
            for other in graph.find_modules_directly_imported_by(name)
            if not (_within(name, but) and _within(other, but))
        ]
        for name in graph.modules
    }
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return [f"a cycle: {' imports '.join(reversed(error.args[1]))}"]
    return []


class Boundaries(Contract):
    """Checks direct imports: `reporeins.api` itself may lean on the rest of core."""

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: object) -> ContractCheck:
        # The shell's parts name each other's types, since a command line can start another.
        packages = self.session_options["root_packages"]
        running = build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
        found = [*_breaches(graph), *cycles(running), *cycles(graph, but=f"{RUNTIME}.shell")]
        return ContractCheck(kept=not found, metadata={"breaches": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["breaches"]:
            output.print_error(line, bold=False)
