"""Adding and then removing is the identity, on files written in many ways."""

import json
import os
import tarfile
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from reporeins.editors import MISSING, block, open_document

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("REPOREINS_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)

LINES = [
    *(b"", b"text", b"  ", b"# title", b"caf\xe9", b"#!/bin/sh", b"exit 0", b"stray\r"),
    *(b"```", b"```sh", b"~~~", b"<!-- other:begin -->", b"see `# reporeins:begin`"),
]
BODY = ["rule", "", "```sh\nmake\n```", "# reporeins:end", "<!-- reporeins:end -->", "é"]
BODY += ["<!-- reporeins:begin -->", "# reporeins\\:begin", "```\nmake\n```"]
TEXTS = st.text(st.characters(codec="utf-8"), max_size=6) | st.sampled_from(["no", "a: b", "# x"])
VALUES = st.recursive(
    TEXTS | st.booleans() | st.integers(-9, 9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)
PARENTS = [(), ("map",), ("map", "deep"), ("new",), ("new", "er"), ("list",), ("new", "list")]
EDITS = st.lists(st.tuples(st.sampled_from(PARENTS), VALUES), min_size=1, max_size=4)
TRIVIA = st.sampled_from(["", "", " ", "\n", "\n  ", "\n\t", " // c\n", "/* c */", " \n\n "])


def to_crlf(content):
    return content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")


@st.composite
def saved(draw, texts):
    """The text as an editor might save it."""
    *lines, last = draw(texts).split(b"\n")
    endings = st.sampled_from(draw(st.sampled_from([[b"\n"], [b"\r\n"], [b"\n", b"\r\n"]])))
    bom = draw(st.sampled_from([b"", b"", b"\xef\xbb\xbf"]))
    tail = draw(st.just(b"") | endings)
    return bom + b"".join(line + draw(endings) for line in lines) + last + tail


@st.composite
def json_texts(draw):
    def container(brackets, members):
        chosen = [member for member in members if draw(st.booleans())]
        inner = ",".join(draw(TRIVIA) + member + draw(TRIVIA) for member in chosen)
        comma = "," if chosen and draw(st.booleans()) else ""
        return brackets[0] + inner + comma + draw(TRIVIA) + brackets[1]

    mapping = container("{}", ['"a":1', '"deep": ' + container("{}", ['"b": "//"'])])
    members = ['"x": null', f'"map": {mapping}', '"list":' + container("[]", ["1", "{}"])]
    return (draw(TRIVIA) + draw(st.sampled_from([container("{}", members)] * 5 + [""]))).encode()


def pieces(*choices):
    picks = st.tuples(*(st.sampled_from(["", *options]) for options in choices))
    return picks.map(lambda parts: "\n".join(filter(None, parts)).encode())


TOML = pieces(
    ["# top", "#:schema x", " "],
    ["x = 1 # c", 's = """\n[map]\n"""', "when = 1979-05-27 07:32:00\n"],
    ["list = []", "list = [1]", "list = [\n  1, # c\n  2,\n]", "list = [ 'a' ]"],
    ["[map]", "\n[map]\n  a = 1\n\n# c", "[map.deep]\nb = 1", "map.a = 1", "map = { a = 1 }"],
    ["\n[other]\nk = 'v'", "[[rows]]\nk = 1\n[rows.sub]\n[[rows]]"],
)
YAML_TEXTS = pieces(
    ["# top", "---"],
    ["x: 1 # c", "s: |\n  # text\n  more\n\nt: &a 'q'\nu: *a"],
    ["list:", "list: []", "list:\n- 1\n- a: b # c", "list:\n    - 1\n\n# c", "list: [1, 2]"],
    ["map:", "map: {}", "map:  # c\n    a: 1\n    deep:\n        b:", "map: {\n  a: 1, # c\n}"],
    ["z:\n  - - 1\n  -", "# end"],
)


@settings(seeded, max_examples=seeded.max_examples * 3)
@given(
    saved(st.lists(st.sampled_from(LINES), max_size=5).map(b"\n".join)),
    st.sampled_from(["AGENTS.md", ".gitignore", "pre-commit"]),
    st.lists(st.sampled_from(BODY), max_size=3).map("\n".join),
)
def test_a_block_comes_and_goes(original, path, text):
    added = block.put(block.put(original, path, "earlier"), path, text)
    assert block.find(added, path) == block.find(to_crlf(added), path) == text.strip("\n")
    assert block.put(added, path, text) == added
    assert block.remove(added, path) == original
    if b"stray" not in original:
        assert block.remove(to_crlf(added), path) == to_crlf(original)


def add_then_remove(path, original, edits, shuffle, read=None):
    memo = {}
    document = open_document(path, original, memo)
    added = []
    for number, (parent, value) in enumerate(edits):
        if parent[-1:] == ("list",):
            members = document.get(parent)
            key, value = (*parent, 0 if members is MISSING else len(members or [])), {"id": value}
        else:
            key = (*parent, f"ours {number}")
        document.put(key, "earlier" if isinstance(key[-1], str) else {})
        document.put(key, value)
        added.append((key, value))
    for key, value in added:
        assert open_document(path, document.content, {}).get(key) == value
        if read:
            held = read(document.content.decode("utf-8-sig"))
            for part in key:
                held = held[part]
            assert held == value
    shuffle(added)
    for convert in (bytes, to_crlf):
        content, notes = convert(document.content), json.loads(json.dumps(memo))
        for key, value in added:
            later = open_document(path, content, notes)
            if isinstance(key[-1], int):
                key = (*key[:-1], later.get(key[:-1]).index(value))
            later.remove(key)
            content = later.content
        assert content == convert(original)
        assert notes == {}


@settings(seeded, max_examples=seeded.max_examples * 2)
@given(saved(json_texts()), EDITS, st.randoms(use_true_random=False))
def test_jsonc_entries_come_and_go(original, edits, random):
    add_then_remove("a.jsonc", original, edits, random.shuffle)


@seeded
@given(VALUES, st.sampled_from([None, 0, 4, "\t"]), EDITS, st.randoms(use_true_random=False))
def test_strict_json_stays_strict(value, indent, edits, random):
    original = json.dumps({"map": {"user": value}, "list": []}, indent=indent).encode()
    add_then_remove("a.json", original, edits, random.shuffle, json.loads)


@seeded
@given(saved(TOML), EDITS, st.randoms(use_true_random=False))
def test_toml_entries_come_and_go(original, edits, random):
    add_then_remove("a.toml", original, edits, random.shuffle, tomllib.loads)


@settings(seeded, max_examples=seeded.max_examples // 2)
@given(saved(YAML_TEXTS), EDITS, st.randoms(use_true_random=False))
def test_yaml_entries_come_and_go(original, edits, random):
    add_then_remove("a.yaml", original, edits, random.shuffle, YAML(typ="safe").load)


@pytest.mark.skipif("REPOREINS_REAL_REPOS" not in os.environ, reason="needs the outside corpus")
def test_real_files_come_back_as_they_were():
    tried = 0
    with tarfile.open(os.environ["REPOREINS_REAL_REPOS"]) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path, original = member.name, archive.extractfile(member).read()
            if path.endswith(".md"):
                assert block.remove(block.put(original, path, BODY[2]), path) == original
            elif path.endswith((".json", ".jsonc", ".toml", ".yaml", ".yml")):
                data = open_document(path, original, {}).get(())
                if isinstance(data, dict):
                    maps = [(name,) for name, held in data.items() if isinstance(held, dict)]
                    edits = [(parent, {"a": [1]}) for parent in [(), ("new", "list"), *maps[:2]]]
                    add_then_remove(path, original, edits, list.reverse)
                    tried += 1
    assert tried > 30
