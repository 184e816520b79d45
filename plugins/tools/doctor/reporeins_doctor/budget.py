"""What each client loads in every session."""

from collections.abc import Iterator

from reporeins.api import Finding
from reporeins.api.checks import some
from reporeins.api.compilation import Compilation
from reporeins.api.config import CONFIG_PATH
from reporeins.api.cost import always_loaded
from reporeins.api.items import Rule
from reporeins_runtime.tokens import count_tokens

NAME, DEFAULT = "always_loaded", 4000


def limit(compilation: Compilation) -> int:
    return compilation.build.config.budgets.get(NAME, DEFAULT)


def spent(compilation: Compilation) -> dict[str, int]:
    return {harness: always_loaded(compilation, harness) for harness in compilation.outputs}


def overspent(compilation: Compilation) -> Iterator[Finding]:
    rules = compilation.build.source.of(Rule)
    for harness, tokens in spent(compilation).items():
        if tokens > limit(compilation):
            costs = {d.item: count_tokens(d.loaded) for d in compilation.deliveries[harness]}
            costs |= {rule.id: count_tokens(rule.body) for rule in rules if not rule.globs}
            dearest = sorted(filter(costs.get, costs), key=costs.__getitem__, reverse=True)
            message = (
                f"{harness} loads about {tokens:,} tokens in every session, over the budget of "
                f"{limit(compilation):,}: {some([f'{item} ({costs[item]})' for item in dearest])}"
            )
            remedy = f"Give rules globs, shorten or drop items, or raise budgets.{NAME}."
            yield Finding("budget.exceeded", "warning", message, CONFIG_PATH, 0, remedy)
