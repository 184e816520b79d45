import re

from reporeins_runtime.event import Verdict


def guard(event):
    for call in event.script.calls:
        if call.argv[:1] == ["risky"]:
            yield Verdict("ask", "toy.risky", f"{call.text} is risky.", "Don't.", command=call.text)
        if call.argv == ["forbidden"]:
            yield Verdict("deny", "toy.forbidden", "It is forbidden.")
        if call.argv == ["crash"]:
            raise KeyError("boom")
        if call.argv == ["hang"]:
            re.match("(a+)+$", "a" * 80 + "b")
    for effect in event.script.effects:
        if effect.path.endswith(".toy"):
            yield Verdict("ask", "toy.file", "It is a toy.", path=effect.path)


def bystander(event):
    if event.command == "stumble":
        raise KeyError("boom")
    if event.command.endswith("# report"):
        yield Verdict("note", "toy.saw", " ".join(f"{v.action}:{v.rule}" for v in event.verdicts))
    if event.command.endswith("# object"):
        yield Verdict("deny", "toy.late", "On second thought, no.")
