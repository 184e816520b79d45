"""Input that asks for unbounded time or memory is refused."""

import sys

import pytest

from reporeins.api import Refusal

LONG = '{% set s = "' + "x" * 100_000 + '" %}'
RUNAWAY = {
    "loops": LONG + "{% for a in s %}" * 4 + "{% endfor %}" * 4,
    "doubled text": "{% set s = 'x' %}" + "{% set s = s ~ s %}" * 40,
    "doubled list": LONG + "{% set s = [s, s] %}" * 40 + "{{ s }}",
    "doubled block": LONG + "{% set s %}{{ s }}{{ s }}{% endset %}" * 40,
    "macros": LONG
    + "{% macro m(n, t) %}{{ n and m(n-1, t) ~ m(n-1, t) }}{% endmacro %}{{ m(60, s) }}",
    "squares": "{% set n = 9 %}" + "{% set n = n * n %}" * 40,
    "replace": LONG + "{{ s | replace('x', s) }}",
    "join": LONG + "{{ s | join(s) }}",
    "indent": "{{ 'x' | indent(9000000000) }}",
    "padding filter": "{{ 'x' | center(9000000000) }}",
    "padding method": "{{ 'x'.ljust(9000000000) }}",
    "format": "{{ '{:9000000000}'.format(1) }}",
    "output": LONG + "{{ s }}" * 11,
}
CAPPED = """
import pathlib, resource, sys
from reporeins.api import Refusal
from reporeins.source.templates import render

resource.setrlimit(resource.RLIMIT_AS, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        render(pathlib.Path(path).read_text(), {}, path, 1)
    except Refusal as refusal:
        if not isinstance(refusal.__context__, MemoryError):
            print(path)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_a_runaway_template_is_refused_before_memory_runs_out(make_repo):
    repo = make_repo(RUNAWAY, git=False)
    assert repo.spawn(sys.executable, "-c", CAPPED, *RUNAWAY).ok().out.splitlines() == [*RUNAWAY]


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{% for a, b in {'k': 1}.items() if b %}{{ loop.index }}{{ a }}{% endfor %}", "1k"),
        ("{% for a in 'ab' %}{{ a }}{{ '' if loop.last else ',' }}{% endfor %}", "a,b"),
        ("{{ absent | default('d') }}{{ absent is defined }}{{ 'abc'[1:] }}", "dFalsebc"),
        ("{% macro m() %}<{{ caller() }}>{% endmacro %}{% call m() %}x{% endcall %}", "<x>"),
        ("{% filter upper %}a{% endfilter %}{% set t | trim %} b {% endset %}{{ t }}", "Ab"),
        ("{{ agents | map(attribute='name') | map('replace', 'r', 'R') | join('') }}", "RevieweR"),
        ("{{ 'a\\nb' | indent(2) }}{{ 2 * 3 }}", "a\n  b6"),
    ],
)
def test_an_ordinary_template_renders(source, template, text):
    assert source({"rules/a.md.jinja": template})["rules/a"].body == text + "\n"


def test_an_alias_counts_by_the_length_of_its_text(source):
    with pytest.raises(Refusal, match="aliases included"):
        source({"mcp/a.yaml": f"command: &a {'x' * 500_000}\nargs: [{'*a, ' * 50}]"})


@pytest.mark.parametrize("glob", ["{a,b}" * 9, "{a,b}" * 2000])
def test_braces_stop_at_the_limit(source, glob):
    with pytest.raises(Refusal, match=r"a\.md:2: globs: "):
        source({"rules/a.md": f"---\nglobs: '{glob}'\n---\nText"})


def test_a_file_past_20_mb_is_not_read(project):
    repo = project()
    with open(repo.root / "AGENTS.md", "ab") as file:
        file.truncate(20_000_001)
    outcome = repo.run("compile")
    assert outcome.code == 1
    assert "AGENTS.md: is larger than 20 MB" in outcome.err
