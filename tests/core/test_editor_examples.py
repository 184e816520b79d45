"""The editors on files as people save them. `»` marks each line that the edit must add."""

import re

import pytest

from reporeins import editors
from reporeins.api import Refusal
from reporeins.editors import block

SERVER = {"command": "npx", "args": ["-y"]}
SAVED_AS = {
    "clean": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
    "latin-1": lambda text: text.encode("latin-1"),
}
ENTRIES = {
    "comments and trailing commas.json": (
        ("servers", "ours"),
        """\
// See https://example.com/mcp, café
{
\t/* "servers": {}, */
\t"servers": {
\t\t"docs": { "url": "https://example.com//a" }, // note
»\t\t"ours": {
»\t\t\t"command": "npx",
»\t\t\t"args": [
»\t\t\t\t"-y"
»\t\t\t]
»\t\t},
\t\t// "old": {},
\t},
}
""",
    ),
    "all commented out.JSONC": (
        ("ours",),
        """\
{
    // "theme": "dark"
»    "ours": {
»        "command": "npx",
»        "args": [
»            "-y"
»        ]
»    }
}
""",
    ),
    "tables.toml": (
        ("mcp_servers", "ours"),
        """\
#:schema https://example.com/config.json
model = "a"   # café
prompt = '''
[mcp_servers.ours]
'''

[projects.'C:\\Users\\me']
seen = 1979-05-27 07:32:00

[ mcp_servers . "my docs" ]
args = [
  "a", # first
]
»
»[mcp_servers.ours]
»command = "npx"
»args = ["-y"]
""",
    ),
    "anchors.yaml": (
        ("mcp_servers", "ours"),
        """\
---
# café
base: &base
    timeout: 30
mcp_servers:
    docs:
        <<: *base
        note: |
            # not a comment
            ours: text
»    ours:
»        command: npx
»        args:
»            - "-y"

# The rest
on: yes
""",
    ),
    "list at the margin.yml": (
        ("hooks", 1),
        """\
hooks:
- command: theirs  # keep
»- command: npx
»  args:
»    - "-y"
model: a
""",
    ),
    "key with nothing yet.yaml": (
        ("mcp_servers", "ours"),
        """\
mcp_servers:  # none yet
»  ours:
»    command: npx
»    args:
»      - "-y"
#  docs:
#    url: a
model: a
""",
    ),
    "tags and odd dates.yaml": (
        ("ours",),
        """\
token: !secret name
released: 2024-13-45
operator: =
»ours:
»  command: npx
»  args:
»    - "-y"
""",
    ),
    "only comments, with an end marker.yaml": (
        ("ours",),
        """\
---
# model: a
»ours:
»  command: npx
»  args:
»    - "-y"
...
""",
    ),
}
BLOCKS = {
    "AGENTS.md": """\
# Café

```html
<!-- reporeins:begin -->
```
»
»<!-- reporeins:begin (generated: edit the source in .reporeins/) -->
»
»ours
»
»<!-- reporeins:end -->
""",
    ".gitignore": """\
dist/
»
»# reporeins:begin (generated: edit the source in .reporeins/)
»ours
»# reporeins:end
""",
    "pre-commit": """\
#!/bin/sh
»# reporeins:begin (generated: edit the source in .reporeins/)
»ours
»# reporeins:end
exec npm test
""",
}


def both(marked, save):
    return save(re.sub("(?m)^».*\n", "", marked)), save(marked.replace("»", ""))


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("path", ENTRIES)
def test_an_entry_takes_the_style_of_the_file_and_leaves_no_trace(path, saved):
    key, marked = ENTRIES[path]
    before, after = both(marked, SAVED_AS[saved])
    memo = {}
    document = editors.open_document(path, before, memo)
    document.put(key, SERVER)
    assert document.content == after
    document = editors.open_document(path, after, memo)
    assert document.get(key) == SERVER
    document.remove(key)
    assert document.content == before


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("path", BLOCKS)
def test_a_block_goes_where_it_works_and_leaves_no_trace(path, saved):
    before, after = both(BLOCKS[path], SAVED_AS[saved])
    assert block.put(before, path, "ours") == after
    assert block.find(after, path) == "ours"
    assert block.remove(after, path) == before


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.json", '{"a":{"b":1}}', '{"a":{"b":1,"ours":2}}'),
        ("a.json", '{ "a": { "b": 1 } }', '{ "a": { "b": 1, "ours": 2 } }'),
        ("a.json", "// later\n", '// later\n{\n  "a": {\n    "ours": 2\n  }\n}\n'),
        ("a.toml", "a = { b = 1 } # c\n", "a = { b = 1, ours = 2 } # c\n"),
        ("a.toml", "a.b = 1\n[c]\n", "a.b = 1\na.ours = 2\n[c]\n"),
        ("a.toml", "[a]\n  b = 1\n\n# c\n[c]\n", "[a]\n  b = 1\n  ours = 2\n\n# c\n[c]\n"),
        ("a.yaml", "a: {}\n", "a: {ours: 2}\n"),
        ("a.yaml", "{a: {b: 1}}\n", "{a: {b: 1, ours: 2}}\n"),
        ("a.yaml", "b: 1\n...\n", "b: 1\na:\n  ours: 2\n...\n"),
    ],
)
def test_short_forms(path, before, after):
    document = editors.open_document(path, before.encode(), {})
    document.put(("a", "ours"), 2)
    assert document.content.decode() == after
    document.remove(("a", "ours"))
    assert document.content.decode() == before


@pytest.mark.parametrize(
    ("path", "text", "line", "cause"),
    [
        ("a.json", '{\n  "b": 1\n  "c": 2\n}', 3, "expected ','"),
        ("a.json", "{\n  'a': 1\n}", 2, "double quotes"),
        ("a.json", '{\n  "b": "C:\\Users"\n}', 2, "backslash"),
        ("a.json", '{\n  "a": {},\n  "a": {}\n}', 3, "twice"),
        ("a.json", '{\n  "a": []\n}', 2, "not a mapping"),
        ("a.json", '{\n<<<<<<< HEAD\n  "b": 1\n=======\n>>>>>>> x\n}', 2, "merge conflict"),
        ("a.toml", "b = 1\n<<<<<<< HEAD\n=======\n>>>>>>> x\n", 2, "merge conflict"),
        ("a.yaml", "b: 1\n<<<<<<< HEAD\nc: 1\n=======\n>>>>>>> x\n", 2, "merge conflict"),
        ("a.toml", "[a]\n[a]\n", 2, "twice"),
        ("a.yaml", "a:\n\tb: 1\n", 2, "not valid YAML"),
        ("a.yaml", "a: {}\n---\nb: 1\n", 2, "another document"),
        ("a.yaml", "b: &b {c: 1}\na: *b\n", 2, "aliases"),
    ],
)
def test_what_is_broken_or_ambiguous_is_refused_with_its_line(path, text, line, cause):
    with pytest.raises(Refusal) as raised:
        editors.open_document(path, text.encode(), {}).put(("a", "ours"), 2)
    assert (raised.value.file, raised.value.line) == (path, line)
    assert cause in str(raised.value)


def test_a_block_is_found_after_a_formatter_has_been_through():
    text = "Mine\n\n<!--reporeins:begin-->\nours\n<!--  reporeins:end  -->  \n\nMore\n"
    assert block.find(text.encode(), "AGENTS.md") == "ours"
    assert block.remove(text.encode(), "AGENTS.md") == b"Mine\n\nMore\n"


def test_a_list_keeps_its_other_members_when_ours_is_replaced():
    text = '{"hooks": [\n  "ours", // why\n  "theirs"\n]}\n'
    document = editors.open_document("a.json", text.encode(), {})
    document.put(("hooks", 0), "newer")
    assert document.content.decode() == text.replace("ours", "newer")
