"""What a project has to give to its catalogs, and the edits that put it in one's checkout."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from reporeins.api import Edit, Refusal, lifecycle
from reporeins.api.items import KINDS, Rule
from reporeins.api.lifecycle import Base, Draft, Run
from reporeins.api.tree import Tree, decode

from . import merging
from .fetching import MANIFEST
from .merging import files_of, plain

PLUGIN_CATALOG = re.compile(rf"(?:.*/)?(\w+)/catalog/(?=(?:{'|'.join(KINDS)})/)")
SUFFIX = re.compile(r"\.\w+$")


class Offer(NamedTuple):
    """One item of the project's that no catalog has in this form."""

    change: Literal["added", "improved", "extended"]
    draft: Draft
    under: Draft | None
    stack: str
    """Where it belongs, as far as can be told. Empty for what applies to every project."""


def offers(tree: Tree, run: Run) -> Iterator[Offer]:
    for draft, under, extends in run.library.own:
        if under is None:
            yield Offer("added", draft, None, _stack(run, draft))
        elif extends:
            yield Offer("extended", draft, under, _stack_of(run, under))
        elif files_of(draft) not in (files_of(under), plain(_base(tree, draft, under).files)):
            yield Offer("improved", draft, under, _stack_of(run, under))


def _base(tree: Tree, draft: Draft, under: Draft) -> Base:
    return lifecycle.read_base(tree, draft.id) or Base.of(under)


def _stack_of(run: Run, under: Draft) -> str:
    inside = re.match(r"\.reporeins/catalogs/[^/]+/stacks/([^/]+)/", under.file)
    return (
        inside[1] if inside else under.layer * (under.layer in run.compilation.build.config.stacks)
    )


def _stack(run: Run, draft: Draft) -> str:
    """The one stack that its `when` names, or whose own rule is for the files that it is for."""
    build = run.compilation.build
    items = {item.id: item for item in build.source}
    item = items.get(draft.id)
    named = item.when.get("stacks") if item else None
    found = {named} if isinstance(named, str) else set(named if isinstance(named, list) else ())
    if not found and isinstance(item, Rule) and (suffixes := _suffixes(item)):
        rules = {name: items.get(f"rules/{name}") for name in build.config.stacks}
        found = {n for n, r in rules.items() if isinstance(r, Rule) and suffixes <= _suffixes(r)}
    return str(found.pop()) if len(found) == 1 else ""


def _suffixes(rule: Rule) -> set[str]:
    return {found[0] if (found := SUFFIX.search(glob)) else glob for glob in rule.globs}


class Checkout:
    """A catalog's working copy: an outside catalog, or a repository of plugins."""

    def __init__(self, root: Path) -> None:
        self.tree = Tree(root)
        found = {m[1]: m[0] for path in self.tree.files if (m := PLUGIN_CATALOG.match(path))}
        self.packages = {n: p for n, p in found.items() if self.tree.exists(f"{p}../__init__.py")}
        tops = {*KINDS, *lifecycle.SELECTED_BY} - {"docs", "hooks"}  # any repository has those two
        shaped = not self.packages and any(map(self.tree.exists, tops))
        self.outside = shaped or self.tree.exists(MANIFEST)
        if not self.outside and not self.packages:
            remedy = "Name the folder that holds its catalog.yaml, rules/ or stacks/."
            raise Refusal("is not a catalog's checkout", str(root), remedy=remedy)
        self.parts = lifecycle.sections(self.tree.files) if self.outside else self.packages.values()
        self.drafts = {
            part: lifecycle.Folder(self.tree, part, "checkout", []).drafts() for part in self.parts
        }

    def place(self, offer: Offer, stack: str | None) -> str:
        """The folder for it: as asked, else where the checkout has that item, else its stack's."""
        wanted = offer.stack if stack is None else stack
        holders = [part for part in self.parts if offer.draft.id in self.drafts[part]]
        if self.outside:
            folder = f"stacks/{wanted}/" if wanted else ""
        else:
            ending = f"_{wanted}".replace("-", "_") if wanted else lifecycle.CORE
            found = [path for name, path in self.packages.items() if name.endswith(ending)]
            if not found and not wanted and len(self.packages) == 1:
                found = list(self.parts)
            folder = found[0] if found else "?"
        if stack is None and holders and folder not in holders:
            return holders[0]
        if folder == "?":
            cause = f"has no catalog for {f'the stack {wanted}' if wanted else 'every project'}"
            remedy = "Choose one with --stack, or give --to the catalog's own folder."
            raise Refusal(cause, str(self.tree.root), remedy=remedy)
        return folder

    def edits(self, project: Tree, offer: Offer, stack: str | None) -> list[Edit]:
        folder, draft = self.place(offer, stack), offer.draft
        there = self.drafts.get(folder, {}).get(draft.id)
        main = folder + (there.path if there else draft.path)
        files: merging.Files
        if there is None:
            files = files_of(draft) | {"": _without_origin(draft)}
        elif offer.change == "extended":
            files = files_of(there) | files_of(draft) | {"": _folded(there, draft)}
        else:
            base = _base(project, draft, offer.under) if offer.under else Base({"": b""})
            mine = draft._replace(content=_without_origin(draft))
            files, conflicts = merging.merge(base, there, mine)
            if conflicts:
                cause = f"has other changes in the lines that {draft.id} changes"
                remedy = "Run `reporeins update` against this version, or rename your item."
                raise Refusal(cause, str(self.tree.root / main), remedy=remedy)
        return merging.edits(main, there, files, draft)


def _without_origin(draft: Draft) -> bytes:
    return _rewritten(draft, {}, ("imported",))


def _folded(base: Draft, extension: Draft) -> bytes:
    """The catalog's item with what extends it written in, by the rules of `extends`."""
    if base.template != extension.template and re.search(r"\{[{%#]", extension.body):
        cause = "cannot be written into the catalog's item: only one of them is a template"
        raise Refusal(cause, extension.file, remedy="Carry it over by hand.")
    inherited = base.parse_head()
    spelling = {key.lower(): key for key in inherited}
    fields = {}
    for key, value in extension.parse_head().items():
        if key.lower() not in ("extends", "imported"):
            name = spelling.get(key.lower(), key)
            old, new = (lifecycle.yaml.natural(v) for v in (inherited.get(name), value))
            fields[str(name)] = _overlaid(old, new, adds=key.lower() == "never")
    content, text = _rewritten(base, fields, ()), extension.body.strip()
    if text and text not in base.body:
        content = content.rstrip() + f"\n\n{text}\n".encode()
    return content


def _overlaid(old: Any, new: Any, adds: bool = False) -> Any:
    if adds and old:
        lists = (side if isinstance(side, list) else [side] for side in (old, new))
        return list(dict.fromkeys(line for side in lists for line in side))
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _overlaid(old.get(key), value) for key, value in new.items()}
    return new


def _rewritten(draft: Draft, fields: dict[str, Any], without: tuple[str, ...]) -> bytes:
    """Its file with some fields set and some taken out, and all other text as it is."""
    content = files_of(draft)[""]
    gone = [key for key in draft.parse_head() if key.lower() in without]
    if not fields and not gone:
        return content
    lines = decode(content, draft.file).splitlines(keepends=True)
    if draft.model.kind == "mcp":
        before, head, after = [], lines, []
    elif draft.body_line > 1:
        start = next(n for n, line in enumerate(lines) if line.strip() == "---") + 1
        end = draft.body_line - 2
        before, head, after = lines[:start], lines[start:end], lines[end:]
    else:
        before, head, after = ["---\n"], [], ["---\n", *lines]
    try:
        document = lifecycle.editors.open_document("head.yaml", "".join(head).encode(), {})
        for key, value in fields.items():
            document.put((key,), value)
        for key in gone:
            document.remove((str(key),))
    except Refusal as error:
        remedy = "A catalog's frontmatter must be valid YAML: put its values in quotes."
        raise Refusal(error.cause, draft.file, error.line + len(before), remedy) from None
    if before and not document.content.strip():
        return "".join(after[1:]).encode()
    return "".join(before).encode() + document.content + "".join(after).encode()
