"""Works the graph out from the project as it is now."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.progress import counted, waiting

from . import links
from .anchors import Anchors
from .files import SPECS, Files
from .go import Go
from .javascript import JavaScript
from .model import ROOT, Graph, module_of
from .python import Python

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from reporeins_runtime.workspace import Workspace


@waiting("Listing files")
def derive(workspace: Workspace) -> Graph:
    if not workspace.settings("reporeins_graph"):
        raise Refusal("the graph is not compiled here", remedy="Run `reporeins compile`.")
    graph, files = Graph(), Files(workspace)
    graph.add(ROOT, "module")
    for path in files.sizes:
        module = module_of(path)
        graph.add(path, "file", module=module)
        while module not in graph.nodes:
            graph.add(module, "module", module=module_of(module))
            module = module_of(module)
    tasks = [task for offer in workspace.offered("tasks") for task in offer(workspace)]
    adrs = {path for offer in workspace.offered("adrs") for path in offer(workspace)}
    anchors = Anchors(graph, files, tasks, adrs)
    languages = (Python(files), JavaScript(files), Go(files))
    readers = {suffix: language for language in languages for suffix in language.suffixes}
    for path in counted(files.sizes, "Reading files"):
        reader = readers.get(path[path.rfind(".") :])
        text = files.text(path) if reader or anchors.families else ""
        if reader and not path.startswith(SPECS):
            for target in graph.nodes.keys() & set(reader.imports(path, text)):
                graph.link(path, "depends", target, "import")
                module = target if target[-1] == "/" else module_of(target)
                graph.link(module_of(path), "depends", module, "import")
        if anchors.families:
            anchors.read(path, text)
    if anchors.families:
        anchors.read_commits(workspace.root)
    links.merge(graph, workspace)
    graph.unread = sorted(files.unread)
    return graph


def offered(workspace: Workspace) -> dict[str, Any]:
    """The topic `graph`."""
    return derive(workspace).data()
