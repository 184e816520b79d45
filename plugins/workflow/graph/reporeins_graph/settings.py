"""The `graph` section of `config.yaml`."""

from attrs import frozen

from reporeins.api import Refusal
from reporeins.api.config import CONFIG_PATH
from reporeins.api.globs import normalise


@frozen
class GraphSettings:
    """What the graph leaves out."""

    ignore: tuple[str, ...] = ()
    """Globs of files, such as fixtures that quote other projects' anchors."""

    def globs(self) -> list[str]:
        try:
            return list(normalise(self.ignore))
        except Refusal as error:
            cause = error.cause.replace("globs", "graph.ignore", 1)
            raise Refusal(cause, CONFIG_PATH, remedy="List the paths to leave out.") from None
