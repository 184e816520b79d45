"""The one estimate of size that every budget uses."""

from __future__ import annotations


def count_tokens(text: str) -> int:
    """UTF-8 bytes over four, rounded up."""
    return -(-len(text.encode("utf-8", "replace")) // 4)
