"""Finds records by the words of a task."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

COMMON = (
    "a about after again all always an and any are as at be before but by can do does for from has"
    " have how i if in into is it its me my need never new no not of on or our should so than that"
    " the their then this to use using want was we what when where which why will with you your"
)
STOP_WORDS = frozenset(COMMON.split())
LONG_WORD = 8
"""A stem of this length, such as an error code, tells enough alone."""


def terms(text: str) -> set[str]:
    """The stems of the words that say something. `listIssues` and `list_issues` are two words."""
    spaced = "".join(
        (" " if char.isupper() and before.islower() else "") + char if char.isalnum() else " "
        for before, char in zip(" " + text, text)
    )
    words = set(spaced.lower().split())
    words |= {word for word in text.lower().split() if word.isalnum()}
    return {_stem(word) for word in words - STOP_WORDS}


def _stem(word: str) -> str:
    for endings in (("s",), ("ing", "ed", "ion"), ("e", "y"), ("i",)):
        for ending in endings:
            if word.endswith(ending) and len(word) > len(ending) + 2:
                word = word[: -len(ending)]
                break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def ranked(query: str, cards: list[dict[str, Any]], limit: int) -> list[dict[str, Any]]:
    """The best matches: by a word of a title, purpose or tag, or two of a body, or a long one.

    Rare words count for more, and a match of under a third of the best one's score is left out.
    """
    from math import log

    wanted, hits = terms(query), []
    for card in cards:
        head = " ".join([card["title"], card.get("purpose", ""), *card["tags"]])
        hits.append((wanted & terms(head), wanted & terms(card["body"])))
    counts = {word: sum(word in head or word in body for head, body in hits) for word in wanted}
    weight = {word: log(1 + len(cards) / count) for word, count in counts.items() if count}
    scores = [
        (
            3 * sum(weight[w] for w in sorted(head)) + sum(weight[w] for w in sorted(body - head)),
            card,
        )
        for (head, body), card in zip(hits, cards)
        if head or len(body) >= min(2, len(wanted)) > 0 or any(len(w) >= LONG_WORD for w in body)
    ]
    scores.sort(key=lambda pair: -pair[0])
    return [card for score, card in scores[:limit] if 3 * score >= scores[0][0]]
