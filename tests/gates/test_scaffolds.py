import pytest

FEATURE = ".reporeins/specs/features/guest-checkout"


@pytest.mark.parametrize(("kind", "name"), [("prd", "PRD"), ("specs", "SPECS"), ("tests", "TESTS")])
def test_a_document_is_written_once_and_holds_the_gate_until_filled(project, findings, kind, name):
    repo, path = project(), f".reporeins/specs/{name}.md"
    repo.run("new", kind, "--dry-run").ok()
    assert not repo.exists(".reporeins/specs")

    repo.run("new", kind, "Shop {title}", cwd="src").ok()

    assert "Shop {title}\n" in repo.read(path)
    assert "placeholder TODO" in findings(repo, "docs")[0]
    repo.write(path, "Mine")
    assert (repo.run("new", kind).code, repo.read(path)) == (1, "Mine")


@pytest.mark.parametrize(
    ("files", "config", "expected"),
    [
        ([], "", "docs/adr/0001"),
        (["doc/architecture/decisions/0007-a.md"], "", "doc/architecture/decisions/0008"),
        (["docs/ADRs/ADR-011-a.md", "docs/ADRs/ADR-009-b.md"], "", "docs/ADRs/ADR-012"),
        (["docs/decisions/README.md"], "", "docs/decisions/0001"),
        (["docs/architecture-decisions/adr003-a.md"], "", "docs/architecture-decisions/adr004"),
        (["docs/adr/0002-a.adoc"], "", "docs/adr/0003"),
        ([".adr-dir"], "", "design/log/0001"),
        (
            ["vendor/x/adr/0003-a.md", "tests/adr/0003-a.md", "decisions/rules.py"],
            "",
            "docs/adr/0001",
        ),
        (["docs/adr/0003-a.md"], "gates: {adr_folder: rfc/}", "rfc/0001"),
    ],
)
def test_an_adr_joins_the_folder_and_the_numbering_in_use(project, files, config, expected):
    repo = project(dict.fromkeys(files, "design/log\r\n"), config)

    made = repo.run("new", "adr", "Use ../Postgres!", "--json").ok().json

    assert made["files"] == [f"{expected}-use-postgres.md"]
    assert "exists already" in repo.run("new", "adr", "use", "postgres").err


def test_a_feature_gets_the_documents_of_its_risk_and_can_grow(project):
    repo = project()

    def new(*options):
        made = repo.run("new", "feature", "Guest checkout", "--json", *options).ok().json
        return [path.removeprefix(FEATURE) for path in made["files"]]

    assert new("--risk", "low") == []
    assert new("--actor", "A guest") == ["/intent.md"]
    assert repo.run("new", "feature", "guest-checkout", "--risk=high", "--need=Lost?").code == 1
    assert new("--risk", "HIGH") == ["/scope.md", "/plan.md", "/tests.md"]
    assert "- A guest" in repo.read(f"{FEATURE}/intent.md")
    assert repo.run("new", "feature", "...").code == 1


def test_nothing_is_written_through_a_link_out_of_the_repository(project, tmp_path):
    repo = project()
    (outside := tmp_path / "outside").mkdir()
    (repo.root / "docs").symlink_to(outside)
    assert "leaves the repository" in repo.run("new", "adr", "X").err
    assert not list(outside.iterdir())
