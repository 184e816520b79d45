"""The dashboard as one HTML page, with no script and nothing to fetch."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from reporeins_dashboard import plots, terminal
from reporeins_dashboard.runtime import text
from reporeins_dashboard.runtime.sections import Data

LONGEST_TEXT = 500


def render(data: Data) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = _prose
    environment.globals.update(plots=plots, words=terminal, use=text.use, data=data)
    return environment.get_template("page.html").render() + "\n"


def _shown(value: object) -> object:
    """Every value on its way into the page, before it is escaped."""
    return value if isinstance(value, Markup | float) else text.cell(value, LONGEST_TEXT)


def _prose(sentence: str) -> Markup:
    """With what stands between backticks set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(_shown(sentence)))))
