"""An independent bash grammar must find the same commands."""

import json
import random

import tree_sitter_bash
from tree_sitter import Language, Parser

from reporeins_runtime.shell.parser import parse
from tests.guards.corpus import CASES

BASH = Parser(Language(tree_sitter_bash.language()))
OWN_NODES = {"export", "declare", "typeset", "local", "readonly", "unset", "[", "time"}
"""Tree-sitter has other node types for these, or takes the keyword for a command."""
WORDS = ["a", "-b", "'c; d'", '"e | f"', "$v", '"${v:-g}"', "h\\;", "*.i", "j=k", "'$(no)'", "$'l'"]
FORMS = [
    "{}; {}",
    "{} && {}",
    "{} || {}",
    "{} | {}",
    "{}\n{}",
    "( {} )",
    "{{ {}; }}",
    "if {}; then {}; else {}; fi",
    "while {}; do {}; done",
    "for v in a b; do {}; done",
    "case $v in a) {};; *) {};; esac",
    'outer "$( {} )"',
    "outer <( {} )",
    "v=$( {} )",
    "f() {{ {}; }}",
]


def theirs(text):
    root = BASH.parse(text.encode()).root_node
    found, waiting = [], [root]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if node.type == "command_name" and [child.type for child in node.children] == ["word"]:
            found.append(node.text.decode())
    return None if root.has_error else sorted(set(found) - OWN_NODES)


def names_in(node):
    if node.kind in ("simple", "cmdlet"):
        words = [w for w in node.words if w[0].quoted or "=" not in w[0].text]
        if words and len(words[0]) == 1 and words[0][0].kind == "text" and not words[0][0].quoted:
            yield words[0][0].text
    parts = [part for word in (*node.words, *(r.target for r in node.redirects)) for part in word]
    for part in parts:
        parts += (inner for word in part.words for inner in word)
    for child in (*node.children, *(part.body for part in parts if part.body)):
        yield from names_in(child)


def ours(text):
    node, rest = parse(text)
    return rest or sorted(set(names_in(node)) - OWN_NODES)


def generated(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return " ".join([f"p{rng.randrange(1000)}", *rng.choices(WORDS, k=rng.randrange(4))])
    return rng.choice(FORMS).format(*(generated(rng, depth - 1) for _ in range(3)))


def disagreements(texts):
    read = {text: theirs(text) for text in texts}
    read = {text: names for text, names in read.items() if names is not None}
    assert len(read) > 0.9 * len(set(texts))
    return {text: (ours(text), names) for text, names in read.items() if ours(text) != names}


def test_the_guard_cases():
    lines = (line for file in CASES.glob("*.jsonl") for line in file.read_bytes().splitlines())
    commands = [case["command"] for case in map(json.loads, lines) if "command" in case]
    posix = [text for text in commands if not text[0].isupper() and "\\" not in text.split()[0]]
    assert disagreements(posix) == {}


def test_generated_scripts():
    rng = random.Random(1)
    assert disagreements([generated(rng, 3) for _ in range(500)]) == {}
