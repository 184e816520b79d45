"""The types that a plugin's section of config may have."""

import pytest

PLUGIN = """
from pathlib import Path
from attrs import frozen
from reporeins.api import File, Section, hookimpl

@frozen
class Extra:
    value: {} = ()

@hookimpl
def reporeins_section():
    return Section("extra", f"{{__name__}}:Extra")

@hookimpl
def reporeins_install(build):
    return [File("extra.txt", repr(build.config.section(Extra).value))]
"""


@pytest.mark.parametrize(
    ("kind", "typed", "expected"),
    [
        ("list[str]", "one, two", "['one', 'two']"),
        ("tuple[int, ...]", "[1, '2']", "(1, 2)"),
        ("dict[str, None | bool]", "{a: 'false', b: }", "{'a': False, 'b': None}"),
    ],
)
def test_a_value_is_read_as_its_type(toy, make_repo, add_plugin, kind, typed, expected):
    add_plugin("extra", PLUGIN.format(kind))
    repo = make_repo({".reporeins/config.yaml": f"extra:\n  value: {typed}\n"})
    repo.run("compile").ok()
    assert repo.read("extra.txt") == expected


@pytest.mark.parametrize("config", ["harnesses: [toy]\n", "extra: {value: a}\n"])
@pytest.mark.parametrize("kind", ["Path", "dict", "list", "int | str", "tuple[int, str]"])
def test_another_type_is_named(toy, make_repo, add_plugin, config, kind):
    add_plugin("extra", PLUGIN.format(kind))
    outcome = make_repo({".reporeins/config.yaml": config}).run("compile")
    assert outcome.code == 1
    assert "unsupported type" in outcome.err
