"""The shortcut to CPython's JSON scanner and encoder."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from reporeins_runtime import quickjson

VALUE = {"a": [1, 2.5, None, True], "b": {"c": "\u00e9\t"}}
SCRIPT = f"""
import sys
sys.path.insert(0, sys.argv[1])
from reporeins_runtime import quickjson
print(quickjson.dumps(quickjson.loads({json.dumps(VALUE)!r})), "json" in sys.modules)
"""


def test_each_python_takes_the_shortcut(python):
    command = [python, "-I", "-S", "-B", "-c", SCRIPT, Path(quickjson.__file__).parents[1]]
    assert subprocess.check_output(command, text=True) == f"{json.dumps(VALUE)} False\n"


@pytest.mark.parametrize(
    "private",
    [
        SimpleNamespace(make_scanner=lambda options: options.new_hook),
        SimpleNamespace(make_scanner=lambda: 0, make_encoder=lambda: 0, encode_basestring_ascii=0),
    ],
)
def test_a_python_that_changes_them_gives_the_same(private, monkeypatch):
    monkeypatch.setattr(quickjson, "_C", private)
    assert quickjson.loads(json.dumps(VALUE).replace("\\t", "\t")) == VALUE
    assert quickjson.dumps(VALUE) == json.dumps(VALUE)
