RULE = ".reporeins/rules/style.md"


def annotations(outcome):
    return [line for line in outcome.out.splitlines() if line.startswith("::")]


def test_check_annotates_drift_and_a_source_that_does_not_compile(make_repo, monkeypatch):
    repo = make_repo({RULE: "Use tabs.\n"}, name="checkout/web,app")
    repo.init(harness="claude")
    assert annotations(repo.run("check", "--github").ok()) == []
    assert repo.run("check", "--github", "--json").code == 2

    repo.write(RULE, "Use spaces.\n")
    stale = repo.run("check", "--github")
    assert stale.code == 1
    assert "::error title=reporeins check,file=AGENTS.md::AGENTS.md: differs" in stale.out

    monkeypatch.setenv("GITHUB_WORKSPACE", str(repo.root.parent))
    repo.write(RULE, "---\nglob: '*.py'\n---\nUse tabs.\n")
    broken = repo.run("check", "--github")
    [line] = annotations(broken)
    assert broken.code == 1
    assert f"file=web%2Capp/{RULE},line=2::" in line
    assert line.endswith("%0A  Did you mean 'globs'?")
