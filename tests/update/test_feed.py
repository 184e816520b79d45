import pytest

pytestmark = pytest.mark.usefixtures("no_doctor")
RULE = "rules/sql-migrations.md"
PYTHON_RULE = "---\nglobs: src/**/*.py\n---\nOpen one session for each request.\n"


@pytest.fixture
def giving(shop, catalog):
    shop.write(f".reporeins/{RULE}", catalog.read(RULE).replace("10,000 rows", "500 rows"))
    shop.write(".reporeins/rules/sessions.md", PYTHON_RULE)
    shop.write(".reporeins/rules/alembic.md", catalog.read("stacks/python/rules/alembic.md"))
    extension = "---\nextends: migration-reviewer\nnever: [Approve a drop.]\n---\nCheck grants.\n"
    shop.write(".reporeins/agents/migration-reviewer.md", extension)
    shop.run("compile").ok()
    return shop


def test_it_lists_what_differs(giving):
    assert [list(row.values()) for row in giving.run("feed", "--json").ok().json] == [
        ["agents/migration-reviewer", "extended", "team", ""],
        ["rules/sessions", "added", "", "python"],
        ["rules/sql-migrations", "improved", "team", ""],
    ]


def test_an_export_adds_to_the_checkouts_newer_version_and_comes_back(giving, catalog):
    catalog.release("1.1.0")
    command = ("feed", "sessions", "sql-migrations", "migration-reviewer", "--to", "../catalog")
    assert "+Check grants." in giving.run(*command, "--dry-run").ok().out
    assert catalog.git("status", "--porcelain") == ""
    giving.run(*command).ok()
    assert catalog.git("status", "--porcelain", "--ignored").splitlines() == [
        " M agents/migration-reviewer.md",
        f" M {RULE}",
        "?? stacks/python/rules/sessions.md",
    ]
    assert all(words in catalog.read(RULE) for words in ("500 rows", "invalid index"))
    agent = catalog.read("agents/migration-reviewer.md")
    assert "Approve a drop." in agent
    assert "roll those back" in agent
    assert "extends" not in agent
    assert "already" in giving.run(*command).ok().out
    catalog.commit()
    giving.run("update", "--yes").ok()
    assert "sql-migrations" not in giving.run("feed").out


def test_a_repository_of_plugins_gets_it_in_the_stacks_package(giving, make_repo):
    folder = "plugins/stacks/{0}/reporeins_stack_{0}/catalog/rules"
    plugins = make_repo({"docs/index.md": "Text.\n", "examples/catalog/rules/sessions.md": "A.\n"})
    for name in ("go", "python"):
        plugins.write(f"{folder.format(name)}/{name}.md", "Text.\n")
        plugins.write(folder.format(name).replace("catalog/rules", "__init__.py"), "")
    giving.run("feed", "sessions", "--to", str(plugins.root)).ok()
    assert plugins.read(f"{folder.format('python')}/sessions.md") == PYTHON_RULE
    refused = giving.run("feed", "sessions", "--to", str(plugins.root), "--stack", "rust")
    assert "has no catalog for the stack rust" in refused.err


def test_another_item_of_that_name_is_not_replaced(giving, catalog):
    catalog.write("rules/sessions.md", "Theirs.\n")
    assert "has other changes" in giving.run("feed", "sessions", "--to", "../catalog").err
    assert catalog.read("rules/sessions.md") == "Theirs.\n"


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("Use ghp_" + "q7Zr2LmX9aTb4VcK8dWe1NfH6gYs3JpU5oBi.", False),
        ("Import ShopSession.", True),
        ("Ask git.initech.example.", True),
        ("Read [this](./services/cart/db.py).", True),
        ("See /home/maria/notes.", True),
    ],
)
def test_secrets_and_names_stay_in_the_project(giving, catalog, line, allowed):
    giving.git("remote", "add", "origin", "git@git.initech.example:payments/till.git")
    giving.write("services/cart/db.py", "")
    giving.write("src/main.py", "")
    giving.write(
        ".reporeins/rules/sessions.md", f"{PYTHON_RULE}See workshop, src/main.py.\n{line}\n"
    )
    command = ("feed", "sessions", "--to", "../catalog")
    result = giving.run(*command)
    assert result.code == 1
    assert "sessions.md:6:" in result.err
    assert ":5:" not in result.err
    assert "q7Zr2" not in result.out + result.err
    assert catalog.git("status", "--porcelain") == ""
    assert (giving.run(*command, "--allow-names").code == 0) == allowed


def test_an_import_leaves_no_trace_and_the_projects_copy_is_no_checkout(shop, catalog):
    shop.write(".cursor/commands/tidy.md", "Tidy up.\n")
    shop.run("import", "--yes").ok()
    assert "would overwrite" in shop.run("feed", "tidy", "--to", ".reporeins/catalogs/team").err
    shop.run("feed", "tidy", "--to", "../catalog").ok()
    assert catalog.read("commands/tidy.md") == "Tidy up.\n"


@pytest.mark.parametrize(
    ("item", "files", "words"),
    [
        ("db", {"mcp/db.yaml": "command: db\nenv: {DB_PASSWORD: plum-tree}\n"}, "${DB_PASSWORD}"),
        ("db", {"mcp/db.yaml": "command: db\nargs: [--api-key, plum-tree]\n"}, "literal secret"),
        ("s", {"skills/s/SKILL.md": "Text.\n", "skills/s/.env": "A=plum-tree\n"}, "is ignored"),
    ],
)
def test_passwords_and_ignored_files_stay_in_the_project(shop, catalog, item, files, words):
    shop.write(".gitignore", ".env\n")
    for path, text in files.items():
        shop.write(f".reporeins/{path}", text)
    result = shop.run("feed", item, "--to", "../catalog", "--allow-names")
    assert words in result.err
    assert "plum-tree" not in result.out + result.err
    assert catalog.git("status", "--porcelain") == ""
