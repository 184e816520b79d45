"""The pieces of an `Output`."""

from collections.abc import Iterable

from reporeins.api import Delivery, Fidelity, File, Output
from reporeins.api.items import Document, Item, Rule
from reporeins.api.project import Project

USER_HOOKS = Delivery("hooks", "lost", "not enforced until you run `reporeins compile --user`")
"""For a client that takes hooks only from the user's home, which a compile does not look at."""


def combine(*outputs: Output) -> Output:
    """Everything in each. Who delivers rules is the first answer that is not `native`."""
    scoped = [o.scoped_rules for o in outputs if o.scoped_rules != "native"]
    nested = [o.nested_instructions for o in outputs if o.nested_instructions != "native"]
    return Output(
        [change for output in outputs for change in output.changes],
        [delivery for output in outputs for delivery in output.deliveries],
        scoped[0] if scoped else "native",
        nested[0] if nested else "native",
        [step for output in outputs for step in output.steps],
        sum(output.overhead for output in outputs),
    )


def item_file(
    item: Item,
    path: str,
    content: str,
    fidelity: Fidelity = "native",
    note: str = "",
    *,
    loaded: str = "",
    yields_to: Iterable[str] = (),
) -> Output:
    """An item that one file carries."""
    file = File(path, content, item.id, yields_to=tuple(yields_to))
    return Output([file], [Delivery(item.id, fidelity, note, loaded)])


def rules_by_hook(project: Project) -> Output:
    note = "a hook adds it when a matching file is first read or edited"
    found = [Delivery(rule.id, "emulated", note) for rule in project.source.scoped_rules]
    return Output(deliveries=found, scoped_rules="runtime")


def rules_by_index(project: Project) -> Output:
    note = "AGENTS.md tells the agent to read it before editing a matching file"
    found = [Delivery(rule.id, "advisory", note) for rule in project.source.scoped_rules]
    return Output(deliveries=found, scoped_rules="index")


def hidden_instructions(project: Project, *paths: str) -> Output:
    """What is lost where the user has one of these files, which a client takes for AGENTS.md."""
    tree, source = project.tree, project.source
    found = [p for p in paths if tree.exists(p) and tree.resolve(p) != tree.resolve("AGENTS.md")]
    if not found:
        return Output()
    carried: list[Item] = [rule for rule in source.of(Rule) if not rule.globs]
    carried += (document for document in source.of(Document) if document.listed)
    note = f"your {found[0]} hides AGENTS.md"
    return Output(
        deliveries=[Delivery(item.id, "lost", note) for item in carried],
        steps=[f"Move the text of {found[0]} into AGENTS.md and delete it: it hides AGENTS.md."],
    )
