"""The views of the sections that `status` lacks."""

from collections.abc import Iterator, Sequence

from reporeins_dashboard.runtime import text
from reporeins_dashboard.runtime.sections import Data
from reporeins_dashboard.runtime.text import counted, first, sentence, table

EMPTY = text.EMPTY | {
    "harnesses": "No harness is selected. Choose with `reporeins init --harness NAME`.",
    "roster": "No agents. Write one with `reporeins new agent NAME`.",
    "github": "No open issues.",
    "health": "Doctor finds nothing wrong.",
    "evals": "No trials yet. `reporeins eval --dry-run` shows what a first run would take.",
    "graph": "No links yet. They come from imports, and from ids of tasks and decisions in files.",
}


def harnesses(rows: Sequence[Data]) -> list[str]:
    cells = ((h["title"], f"{h['tokens']:,} tokens a session", counted(h["counts"])) for h in rows)
    return table(cells) or [EMPTY["harnesses"]]


def models(agent: Data) -> str:
    return ", ".join(f"{name}: {model}" for name, model in agent["models"].items()) or "inherited"


def roster(agents: Sequence[Data]) -> list[str]:
    groups: dict[tuple[str, str], list[str]] = {}
    for agent in agents:
        groups.setdefault((agent["tier"] or "no tier", models(agent)), []).append(agent["name"])
    lines = [f"{tier} ({model}): {', '.join(names)}" for (tier, model), names in groups.items()]
    return [*map(sentence, lines)] or [EMPTY["roster"]]


def github(section: Data) -> list[str]:
    rows = [(f"#{i['number']}", i["title"], ", ".join(i["labels"])) for i in section["issues"]]
    lines = first(rows) or [EMPTY["github"]]
    return lines + [f"GitHub has more than these {len(rows)}."] * section["more"]


def health(section: Data) -> Iterator[str]:
    yield f"{section['score']} of 100"
    yield from first([(f["severity"], f["file"], f["message"]) for f in section["findings"]])


def audit(section: Data) -> Iterator[str]:
    yield f"Install {section['install']} of 100, quality {section['quality']} of 100"
    short = [axis for axis in section["axes"] if axis["value"] < 1]
    yield from first([(axis["axis"], percent(axis["value"]), axis["evidence"]) for axis in short])


def percent(share: float) -> int:
    """Rounded down, so that only a whole has 100."""
    return int(100 * share + 1e-6)


def tally(comparison: Data) -> str:
    counts = f"{comparison['wins']} better, {comparison['losses']} worse, {comparison['ties']} tied"
    counts += f", {comparison['errors']} with an error" * bool(comparison["errors"])
    if not comparison["pairs"]:
        return counts
    return f"{counts}; median {comparison['median_difference']:+.2f}, p = {comparison['p']:.2g}"


def evals(section: Data) -> Iterator[str]:
    if not section["groups"]:
        yield EMPTY["evals"]
    for group in section["groups"]:
        yield sentence(group["label"])
        totals = (
            ("", total["variant"], f"{total['passes']} of {total['trials']} passed")
            for total in group["variants"]
        )
        yield from table(totals)
        for one in section["comparisons"]:
            if one["label"] == group["label"]:
                verdict = f"{one['verdict']}: {one['variant']} against {one['against']}"
                yield "  " + sentence(f"{verdict}; {tally(one)}")


def graph(section: Data) -> Iterator[str]:
    yield size(section)
    links = sorted(section["links"], key=lambda link: -link["count"])
    yield from first([(k["from"], k["type"], k["to"]) for k in links]) or [EMPTY["graph"]]


def size(section: Data) -> str:
    counts = {**section["counts"], "edge": section["edges"]}
    return counted({f"{name}{'s' * (count != 1)}": count for name, count in counts.items()})


VIEWS: dict[str, text.View] = {
    **text.VIEWS,
    "harnesses": ("Harnesses", harnesses),
    "roster": ("Roster and models", roster),
    "github": ("GitHub tasks", github),
    "health": ("Health", health),
    "audit": ("Audit", audit),
    "evals": ("Evals", evals),
    "graph": ("Graph", graph),
}
