"""A Jinja environment in which a template can neither reach Python nor run away.

Jinja's sandbox bounds neither time nor memory. Here every value that a template computes is paid
for by its size, and what could make much out of little is absent, or is paid for beforehand.
"""

from collections.abc import Iterable, Iterator, Mapping, MappingView
from types import BuiltinMethodType, GeneratorType
from typing import Any

import attrs
from jinja2 import StrictUndefined, filters, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

MAX_VALUES = 500_000
CHARACTERS_A_VALUE = 100
FILTERS = """capitalize count d default dictsort first int items last length list lower map max min
    reject rejectattr reverse select selectattr sort string title trim unique upper"""
METHODS = """capitalize count endswith get items keys lower lstrip partition removeprefix
    removesuffix rpartition rstrip split splitlines startswith strip title upper values"""
BUDGET = "reporeins.budget"
"""Its key among a template's names, which no template can spell."""


class _Budget:
    """What one rendering may still compute, in characters."""

    def __init__(self) -> None:
        self.left = MAX_VALUES * CHARACTERS_A_VALUE

    def spend(self, characters: int) -> None:
        self.left -= max(characters, 0) + CHARACTERS_A_VALUE
        if self.left < 0:
            raise SecurityError(f"it computes more than {MAX_VALUES:,} values")

    def paid(self, value: Any) -> Any:
        if isinstance(value, GeneratorType):
            return [self.paid(part) for part in value]
        self.spend(len(value) if isinstance(value, str) else 0)
        for part in _parts(value):
            self.paid(part)
        return value


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.items()
    if attrs.has(type(value)):
        return filter(None, attrs.astuple(value, recurse=False))
    return value if isinstance(value, list | tuple | MappingView) else ()  # type: ignore[return-value]


@pass_context
def _paid(context: Context, value: Any) -> Any:
    return context[BUDGET].paid(value)


@pass_context
def _join(context: Context, value: Iterable[Any], d: str = "", attribute: Any = None) -> str:
    parts = list(value)
    context[BUDGET].spend(len(parts) * len(str(d)))
    return filters.sync_do_join(context.eval_ctx, parts, d, attribute)


@pass_context
def _replace(context: Context, text: str, old: str, new: str, count: int | None = None) -> str:
    context[BUDGET].spend(str(text).count(str(old)) * len(str(new)))
    return filters.do_replace(context.eval_ctx, text, old, new, count)


@pass_context
def _indent(context: Context, text: str, width: int | str = 4, *flags: bool, **named: bool) -> str:
    each = len(width) if isinstance(width, str) else width
    context[BUDGET].spend((len(text.splitlines()) + 1) * each)
    return filters.do_indent(text, width, *flags, **named)


class _Meter(NodeTransformer):
    """Passes each expression of a template through `_paid`."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        super().generic_visit(node)
        if isinstance(node, nodes.For):  # a turn costs something, even with nothing in it
            node.test = node.test or self.visit(nodes.Const(True, lineno=node.lineno))
        elif isinstance(node, nodes.CallBlock):
            node.call = node.call.node  # type: ignore[assignment]
        elif isinstance(node, nodes.Getattr | nodes.Getitem):  # only the part is paid for
            node.node = node.node.node  # type: ignore[attr-defined]
        is_target = isinstance(node, nodes.NSRef) or getattr(node, "ctx", "load") != "load"
        if is_target or isinstance(node, nodes.Slice) or not isinstance(node, nodes.Expr):
            return node
        return nodes.Filter(node, "paid", [], [], None, None, lineno=node.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    """Strict about names, with the filters and methods that are listed here and no globals."""

    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(self) -> None:
        super().__init__(
            undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True, optimized=False
        )
        self.globals.clear()
        self.filters = {name: self.filters[name] for name in FILTERS.split()}
        self.filters.update(paid=_paid, join=_join, replace=_replace, indent=_indent)

    def pieces(self, text: str, names: Mapping[str, Any]) -> Iterator[str]:
        """The rendered text, piece by piece."""
        tree = _Meter().visit(self.parse(text)).set_environment(self)
        return self.from_string(tree).generate({**names, BUDGET: _Budget()})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        small = all(isinstance(side, int | float) and abs(side) < 1e18 for side in (left, right))
        if operator == "**" or not small:
            raise SecurityError(f"'{operator}' is not available here")
        return super().call_binop(context, operator, left, right)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if isinstance(value, BuiltinMethodType) and attr not in METHODS.split():
            return False
        return super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> None:
        """Jinja would hand out `str.format` unasked, and a field's width can be anything."""
