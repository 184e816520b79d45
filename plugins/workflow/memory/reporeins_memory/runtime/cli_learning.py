"""The verbs that learn: friction, instincts, the profile, and a human's OK."""

from __future__ import annotations

from reporeins_runtime.errors import Refusal
from reporeins_runtime.human import confirm
from reporeins_runtime.markdown import slug

from . import friction, instincts, journal, profile, proposals
from .storage import COMMAND, Memory
from .verbs import Verbs, body, text_options, waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

    from reporeins_runtime.records import Record

    from .verbs import Answer


def define(verbs: Verbs) -> None:
    verb = verbs.add(
        "friction", "List what keeps going wrong.", show_friction, writes=True, locks=False
    )
    verb.add_argument("--reviewed", action="store_true", help="then count anew from now")

    group = verbs.group("instinct", "Habits whose confidence follows their evidence.")
    verb = group.add("add", "Start one at 0.3.", observe, writes=True)
    verb.add_argument("entry", metavar="TEXT", help="when it applies, and what to do")
    verb.add_argument("--evidence", required=True, help="what showed it")
    verb.add_argument("--area", default="", help="its topic, such as testing")
    for name, summary in (("reinforce", "Add 0.2."), ("contradict", "Take off 0.3.")):
        verb = group.add(name, summary, weigh, writes=True)
        verb.set_defaults(outcome=name.removesuffix("e") + "ed")
        verb.add_argument("id")
        verb.add_argument("--evidence", required=True, help="what showed it")
    verb = group.add("list", "List them, the most confident first.", show_instincts)
    verb.add_argument("--all", action="store_true", help="with the expired and the promoted")
    group.add("show", "Print one with its evidence.", show_instinct).add_argument("id")
    group.add("clusters", "List groups that are ready to become a skill.", show_clusters)
    verb = group.add("promote", "Propose a skill made of active instincts.", promote, writes=True)
    verb.add_argument("ids", nargs="+", metavar="ID")
    verb.add_argument("--skill", required=True, metavar="NAME")
    verb.add_argument("--description", required=True, help="when to use the skill")
    text_options(verb, "the skill's steps; by default the instincts as a list")

    group = verbs.group("profile", "How this checkout's user wants to be worked with.")
    group.add("show", "Print the mode of each area.", show_profile)
    verb = group.add("set", "Propose a level or a mode for an area.", set_area, writes=True)
    verb.add_argument("area", help="such as front or terraform")
    verb.add_argument("level", choices=list(profile.MODES), type=str.lower)

    verbs.add("pending", "List the proposals that wait for a human.", show_pending)
    verb = verbs.add(
        "approve", "Give a human's OK, at a terminal.", approve, writes=True, locks=False
    )
    verb.add_argument("ids", nargs="*", metavar="ID", help="without one, all that are pending")
    verb = verbs.add("reject", "Withdraw proposals.", reject, writes=True)
    verb.add_argument("ids", nargs="+", metavar="ID")


def show_friction(args: Namespace, memory: Memory) -> Answer:
    found = friction.recurring(memory)
    lines = [f"{group['count']:>3} times  {group['kind']}: {group['subject']}" for group in found]
    if args.reviewed:
        journal.append(memory, friction.REVIEWED, ["friction"])
        lines.append("Reviewed: counting starts anew.")
    elif found:
        lines.append(
            "Next: `memory instinct add` for each lesson, then `memory friction --reviewed`."
        )
    return found, "\n".join(lines) or "Nothing recurs."


def _weighed(instinct: instincts.Instinct) -> Answer:
    repeated = "\nThat evidence was counted before." if instinct.pop("repeated", False) else ""
    return instinct, instincts.line(instinct) + repeated


def observe(args: Namespace, memory: Memory) -> Answer:
    return _weighed(instincts.observe(memory, args.entry, args.area, args.evidence))


def weigh(args: Namespace, memory: Memory) -> Answer:
    record = instincts.find(memory, args.id)
    return _weighed(instincts.weigh(memory, record, args.outcome, args.evidence))


def show_instincts(args: Namespace, memory: Memory) -> Answer:
    found = [i for i in instincts.every(memory) if args.all or i["state"] not in instincts.ENDED]
    return found, "\n".join(map(instincts.line, found)) or "No instincts."


def show_instinct(args: Namespace, memory: Memory) -> Answer:
    record = instincts.find(memory, args.id)
    instinct = instincts.view(record)
    return instinct, f"{instincts.line(instinct)}\n{record.body}"


def show_clusters(args: Namespace, memory: Memory) -> Answer:
    found, lines = instincts.clusters(instincts.every(memory)), []
    for cluster in found:
        lines += [f"{cluster['topic']}:", *(f"  {instincts.line(i)}" for i in cluster["instincts"])]
    step = "Next: `memory instinct promote ID... --skill NAME --description TEXT`."
    return found, "\n".join([*lines, step]) if found else "No cluster of three active instincts."


def promote(args: Namespace, memory: Memory) -> Answer:
    return waiting(proposals.promote(memory, args.skill, args.ids, args.description, body(args)))


def show_profile(args: Namespace, memory: Memory) -> Answer:
    card = profile.card(memory)
    lines = [
        *profile.mode_lines(card["modes"]),
        *(f"Prefers: {text}" for text in card["preferences"]),
    ]
    return card, "\n".join(
        lines
    ) or "There is no profile. Start with `memory profile set AREA LEVEL`."


def set_area(args: Namespace, memory: Memory) -> Answer:
    if not slug(args.area):
        raise Refusal(f"'{args.area}' is no name for an area")
    area = " ".join(args.area.lower().replace(":", " ").replace("*", " ").split())
    return waiting(proposals.propose(memory, "area", area, args.level))


def _described(records: list[Record]) -> str:
    views = map(proposals.view, records)
    return "\n".join(
        f"{v['id']}  {v['summary']}:\n  " + v["text"].rstrip().replace("\n", "\n  ") for v in views
    )


def _chosen(memory: Memory, ids: list[str]) -> list[Record]:
    found = {record.id.lower(): record for record in proposals.pending(memory)}
    for name in ids:
        if name.lower() not in found:
            raise Refusal(f"there is no proposal '{name}'", remedy=f"See `{COMMAND} pending`.")
    return [record for name, record in found.items() if not ids or name in map(str.lower, ids)]


def show_pending(args: Namespace, memory: Memory) -> Answer:
    records = proposals.pending(memory)
    return list(map(proposals.view, records)), _described(records) or "Nothing is pending."


def approve(args: Namespace, memory: Memory) -> Answer:
    """What is carried out is what was shown, even if a file changes while the human reads."""
    records = _chosen(memory, args.ids)
    if not records or memory.dry_run:
        return [], _described(records) or "Nothing is pending."
    confirm(_described(records))
    with memory.lock():
        files = list(dict.fromkeys([proposals.apply(memory, record) for record in records]))
    skills = any(record.text("kind") == "skill" for record in records)
    return files, "\n".join(
        [*(f"Wrote {file}." for file in files), "Next: run `reporeins compile`." * skills]
    )


def reject(args: Namespace, memory: Memory) -> Answer:
    records = _chosen(memory, args.ids)
    for record in records:
        memory.archive(record.path, "rejected", move=True)
    ids = [record.id for record in records]
    return ids, f"Withdrew {', '.join(ids)}."
