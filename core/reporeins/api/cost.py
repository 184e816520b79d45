"""What a compilation adds to every session."""

from reporeins.api.compilation import Compilation
from reporeins_runtime.tokens import count_tokens


def always_loaded(compilation: Compilation, harness: str) -> int:
    """Tokens of our block in AGENTS.md, the client's lists of items, and what frames them."""
    loaded = "".join(delivery.loaded for delivery in compilation.deliveries[harness])
    return count_tokens(compilation.instructions + loaded) + compilation.outputs[harness].overhead
