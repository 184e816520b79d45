"""Groups tasks so that no two groups should change the same file."""

from __future__ import annotations

from .tasks import places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .tasks import Task


def split(free: list[Task], busy: list[Task]) -> tuple[list[list[Task]], dict[str, str]]:
    """The slices, most urgent first, and by id why each other free task is in none."""
    tasks = [*free, *busy]
    leaders = list(range(len(tasks)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for one, other in _overlaps(tasks):
        leaders[leader(one)] = leader(other)
    holders = {leader(index): task["id"] for index, task in enumerate(busy, len(free))}
    groups: dict[int, list[Task]] = {}
    left = {}
    for index, task in enumerate(free):
        if not task["paths"] and not task["area"]:
            left[task["id"]] = "has no paths and no area, so it may touch anything"
        elif leader(index) in holders:
            left[task["id"]] = f"overlaps {holders[leader(index)]}, which is in progress"
        else:
            groups.setdefault(leader(index), []).append(task)
    return list(groups.values()), left


def _overlaps(tasks: list[Task]) -> Iterator[tuple[int, int]]:
    """One path inside another; and a task without paths stands for all of its area."""
    paths = {place: index for index, task in enumerate(tasks) for place in places(task)}
    areas = {t["area"].lower(): index for index, t in enumerate(tasks) if not t["paths"]}
    for index, task in enumerate(tasks):
        for place in places(task):
            folders = (place[:end] for end in range(len(place) + 1))
            yield from ((index, paths[folder]) for folder in folders if folder in paths)
        if task["area"] and task["area"].lower() in areas:
            yield index, areas[task["area"].lower()]
