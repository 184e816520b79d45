import pytest

FEATURE = ".reporeins/specs/features/cart"
INTENT = "# Cart\n## Actor\nA guest\n## Need\nTo pay\n## Outcome\nPaid\n## Acceptance\n- It works\n"
PLAN = "| Step | Value |\n|---|---|\n| Pay | high |\n| Polish | low |\n"
ADR = "# One\n## Status\nAccepted\n## Context\nWhy\n## Decision\nWhat\n## Consequences\nSo\n"
MADR = """---
status: accepted
decision-makers: us
---
# Use Go
## Context and Problem Statement
Why
## Decision Outcome
Go
### Consequences
* Good, because it is fast
"""


def test_every_gate_passes_where_its_practice_is_not_in_use(project):
    repo = project({"README.md": "TODO [x](gone.md)"})
    repo.write("src/app.py", "changed")
    before = repo.snapshot()

    report = repo.run("gate", "--json", cwd="src").ok().json

    names = {"backlog", "dispatch", "docs", "governance", "memory", "product", "qa-plan", "scripts"}
    assert names <= {gate["name"] for gate in report["gates"] if gate["passed"]}
    assert repo.snapshot() == before
    assert "Did you mean 'docs'" in repo.run("gate", "doc").err


def test_annotations_come_on_request_and_keep_text_as_text(project):
    repo = project({".reporeins/specs/a,b.md": "\n[x](50%25.md)"}, "gates: {skip: [docs]}")
    repo.run("gate").ok()
    assert "::error" not in repo.run("gate", "docs").out

    outcome = repo.run("gate", "docs", "--github")

    assert outcome.code == 1
    assert outcome.out.split("\n")[1].startswith(
        "::error title=gate docs,file=.reporeins/specs/a%2Cb.md,line=2::"
    )
    assert "50%2525.md, which does not exist%0A" in outcome.out


def test_a_file_that_cannot_be_read_fails_its_gate_alone(project, findings):
    repo = project({".reporeins/specs/a.md": b"\xff", ".reporeins/specs/b.md": "TBD"})
    assert findings(repo, "docs") == [
        "a.md:0: is not UTF-8 text",
        "b.md:1: has the placeholder TBD",
    ]
    assert [g["name"] for g in repo.run("gate", "--json").json["gates"] if not g["passed"]] == [
        "docs"
    ]


def test_product(project, findings):
    repo = project({f"{FEATURE}/Plan.md": PLAN})
    assert findings(repo, "product") == ["Plan.md:1: is a plan without an intent"]
    sound = [
        INTENT,
        "\ufeff" + INTENT.upper().replace("\n", "\r\n"),
        "**Actor:** Al\n- Need: to pay\nOutcome: paid\n\nAcceptance criteria:\n\n1. It works\n",
        INTENT.replace("- It works", "```gherkin\nGiven a cart\n```"),
    ]
    for intent in sound:
        repo.write(f"{FEATURE}/intent.md", intent)
        assert findings(repo, "product") == []
    for gap in ("", "TODO who", "<!-- a guest -->", "-"):
        repo.write(f"{FEATURE}/intent.md", INTENT.replace("A guest", gap))
        assert findings(repo, "product") == [
            "intent.md:2: names no actor, and the feature has a plan"
        ]
    repo.write(f"{FEATURE}/intent.md", INTENT)
    plans = {
        "1. Pay (value: 10)\n2. Ship\n   - **Value**: 9.\n\n- A remark\n": [],
        PLAN + "| Refund | Medium |\n": [
            "Plan.md:5: has a step of value medium after one of value low"
        ],
        "1. Pay, value: high\n2. Ship\n": ["Plan.md:2: has a step without a value"],
        "We will see.": ["Plan.md:1: has no steps with a value"],
    }
    for plan, expected in plans.items():
        repo.write(f"{FEATURE}/Plan.md", plan)
        assert findings(repo, "product") == expected


def test_docs_finds_placeholders_and_dead_links(project, findings):
    sound = """# The `plan`, in short
[a](../../src/app.py#L1) [b](/my%20notes.md#über-uns) [c](<../../my notes.md> "t")
[d](#the-plan-in-short) [e](https://example.com/gone) [f](mailto:a@example.com)
`[g](gone)` `TODO` <!-- TODO --> TODO.md, a todo list, a TODO list.
```
TODO [h](gone)
```
"""
    faulty = "Owner: TBD\n![a](gone.png)\n[b](/my%20notes.md#gone)\n[c]: ../gone.md\n"
    files = {
        "my notes.md": "## Über uns",
        "guide/a.md": "FIXME",
        ".reporeins/specs/a.md": sound + faulty,
    }

    found = findings(project(files, "gates: {docs: [guide/]}"), "docs")

    places = [finding.partition(": ")[0] for finding in found]
    assert places == ["a.md:8", "a.md:9", "a.md:10", "a.md:11", "a.md:1"]


def test_docs_wants_whole_adrs_in_any_usual_form(project, findings):
    files = {
        "0000-template.md": "TODO",
        "README.md": "The index",
        "0001-a.md": ADR,
        "0002-b.md": MADR,
        "0003-c.md": "| Status | Date |\n|-|-|\n| Accepted | Today |\n"
        + ADR.partition("Accepted")[2],
        "0004-d.md": MADR.replace("## Decision Outcome\nGo", "## Decision Drivers\nSpeed"),
        "0005-e.md": ADR.replace("So\n", "").replace("One", "Few consequences"),
        "0005-f.md": ADR,
    }
    assert findings(
        project({f"docs/adr/{name}": text for name, text in files.items()}), "docs"
    ) == [
        "0004-d.md:1: is an ADR without its decision",
        "0005-e.md:8: is an ADR without its consequences",
        "0005-f.md:1: has the same number as docs/adr/0005-e.md",
    ]


def test_qa_plan_wants_an_assertion_or_a_reasoned_waiver(project, findings):
    repo = project({"tests/test_app.py": "def test_total(): ...", "src/old.py": ""})
    repo.git("checkout", "-qb", "work")
    repo.write("src/app.py", "changed")
    repo.git("rm", "-q", "src/old.py")
    repo.commit()
    for path in ("tests/test_new.py", "notes.txt"):
        repo.write(path, "")
    rows = {
        "| src/other.py | tests/test_app.py |": "has no assertion or waiver for src/app.py",
        "| `src/app.py` | `tests/test_app.py::test_total` |": "",
        "| src/** | [the test](../../../../tests/test_app.py) |": "",
        "\n- ./src/: waived: only a log message changed": "",
        "| src/app.py | tests/test_app.py::test_tot |": "which tests/test_app.py lacks",
        "| src/app.py | tests/test_gone.py |": "names no test file that exists",
        "| src/app.py | src/app.py |": "names no test file that exists",
        "| src/app.py | Waived: trivial |": "has a waiver without a reason",
    }
    for row, fault in rows.items():
        repo.write(f"{FEATURE}/tests.md", f"| Path | Assertion or waiver |\n|---|---|\n{row}\n")
        assert [fault in found for found in findings(repo, "qa-plan")] == [True] * bool(fault), row
    assert findings(repo, "qa-plan", "--base", "HEAD") == []
    assert "cannot tell what changed" in findings(repo, "qa-plan", "--base=--output=x")[0]


def test_qa_plan_leaves_old_features_alone_but_not_the_standing_plan(project, findings):
    repo = project({f"{FEATURE}/tests.md": "- src/app.py: waived: it was only a rename"})
    repo.write("src/app.py", "changed")
    repo.write("src/new.py", "")
    assert findings(repo, "qa-plan") == []
    repo.write(".reporeins/specs/TESTS.md", "")
    assert len(findings(repo, "qa-plan")) == 2


def test_qa_plan_wants_every_surface_and_variant_of_a_touched_flow(project, findings):
    flows = (
        "## Check out\n- **Paths**: `src/**`\n- Surfaces: web, CLI\n- Variant:\n  - guest\n"
        "## Search\n- paths: search/\n- surfaces: api\n"
    )
    repo = project({".reporeins/memory/flows.md": flows, "tests/test_app.py": ""})
    repo.write("src/app.py", "changed")
    plan = "- src/app.py, check out / web: tests/test_app.py\n"
    repo.write(f"{FEATURE}/tests.md", plan)

    assert [found.partition(" for ")[2] for found in findings(repo, "qa-plan")] == [
        "the surface Check out/CLI",
        "the variant Check out/guest",
    ]
    repo.write(
        f"{FEATURE}/tests.md", plan + "- Check out/cli, Check out/guest: waived: they have no cart"
    )
    assert findings(repo, "qa-plan") == []


def test_qa_plan_fails_in_a_shallow_checkout_that_hides_the_base(project, findings, monkeypatch):
    repo = project({".reporeins/specs/TESTS.md": ""})
    monkeypatch.setenv("GITHUB_BASE_REF", "release")
    assert findings(repo, "qa-plan") == [":0: cannot tell what changed since origin/release"]


def test_dispatch(project, findings):
    config = """
models: {tiers: {top: {claude: opus, codex: gpt-big}, fast: {claude: haiku}}}
gates: {allowed_models: [opus, haiku, gpt-*]}"""
    agent = ".reporeins/agents/digger.md"
    text = "---\ntier: top\nskills: [self-verify, native]\n---\nDig.\nmodel: in the body\n"
    native = {".claude/skills/native/SKILL.md": "---\nname: native\ndescription: d\n---\nx"}
    repo = project({agent: text, **native}, config, "claude, codex")
    assert findings(repo, "dispatch") == []

    repo.write(agent, text.replace("native]", "gone]\noverrides: {claude: {model: haiku}}"))
    repo.run("compile").ok()
    repo.write(".codex/agents/mine.toml", 'notes = """\nmodel = "no"\n"""\nmodel = "old" # pin\n')
    repo.write(".claude/agents/mine.md", "\ufeff---\r\nmodel: 'inherit'\r\n---\r\n")

    found = findings(repo, "dispatch")
    assert [finding.partition(": ")[2] for finding in found] == [
        "lists the skill gone, which does not exist",
        "pins haiku, but tier top is routed to opus",
        "pins old, but config routes only to gpt-big",
        "names the model old, which is not allowed",
    ]
    assert found[2].startswith("mine.toml:4")


SCRIPTS = {
    "npm test": "",
    "npm run lint": "the script lint, which package.json lacks",
    "cd web && pnpm build": "",
    "cd web && yarn e2e": "the script e2e, which web/package.json lacks",
    "pnpm vitest run && pnpm install --frozen-lockfile && pnpm -r lint": "",
    "cd gone && go test ./...": "the folder gone",
    "mkdir out && cd out && cmake ..": "",
    "CI=1 make -j 4 check V=1": "",
    "make check deploy": "the target deploy",
    "just test": "justfile",
    "./scripts/ci.sh": "the file scripts/ci.sh",
    "python3 src/app.py && python3 -m pytest && .venv/bin/mypy": "",
    "bash scripts/ci.sh": "the file scripts/ci.sh",
    "uv run pytest; vitest run; $RUNNER": "",
    "no-such-program --check": "the program no-such-program",
}


@pytest.mark.parametrize("fails", [False, True])
def test_scripts(project, findings, fails):
    files = {
        "package.json": '\ufeff{"scripts": {"test": "x"}, "devDependencies": {"vitest": "1"}}',
        "web/package.json": '{"scripts": {"build": "x"}}',
        "Makefile": ".PHONY: deploy\nall check: x\n\techo deploy: no\n",
    }
    cases = {line: lack for line, lack in SCRIPTS.items() if bool(lack) == fails}
    config = "commands:\n" + "".join(f"  role{n}: {line!r}\n" for n, line in enumerate(cases))

    found = findings(project(files, config), "scripts")

    assert len(found) == len(cases) * fails, found
    for number, (finding, lack) in enumerate(zip(found, cases.values(), strict=False)):
        assert finding.startswith(f"config.yaml:{number + 3}: the role{number} command needs")
        assert lack in finding
