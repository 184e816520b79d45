"""An update that would leave a broken install fails whole."""

GUARD = ".reporeins/runtime/reporeins_runtime/policy.py"


def test_a_broken_result_changes_nothing_until_it_is_repaired(shop, catalog):
    original = shop.read(GUARD)
    shop.write(GUARD, "def check(event):\n    return None\n")
    catalog.release("1.1.0")
    before = shop.snapshot()
    result = shop.run("update", "--yes")
    assert result.code == 1
    assert GUARD in result.err
    assert "--auto-fix" in result.err
    assert shop.snapshot() == before

    assert f"repaired {GUARD}" in shop.run("update", "--yes", "--auto-fix").ok().out
    assert shop.read(GUARD) == original
    assert "invalid index" in shop.read(".claude/rules/sql-migrations.md")
    shop.run("check", "--full").ok()


def test_a_version_that_does_not_compile_changes_nothing(shop, catalog):
    shop.write(".reporeins/rules/mine.md", "---\nextends: committed-migrations\n---\nMore.\n")
    catalog.release("1.1.0")
    before = shop.snapshot()
    assert ".reporeins/rules/mine.md:2: extends" in shop.run("update", "--yes").err
    assert shop.snapshot() == before
