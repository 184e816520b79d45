from reporeins_runtime.tokens import count_tokens
from tests.workflow.tracked import Tracked, refused

CODEMAP = ".reporeins/memory/codemap.md"
DECIDED = {
    "docs/adr/0001-files.md": "# 1. Use files\n\nSuperseded by [2. Use SQL](0002-sql.md)\n",
    "docs/adr/0002-sql.md": "# ADR-0002: Use SQL\n",
    "docs/adr/0003-pool.md": "# Pool\n\nSupersedes ADR-2. See also ADR-001.\n",
    "docs/decisions/2026-01-05-notes.md": "",
    ".reporeins/specs/features/checkout/intent.md": "# Checkout\n\nNeeds ADR-003.\n",
    "app/__init__.py": "",
    "app/db.py": "# adr-3: one pool\n",
    "app/pay.py": "from . import db  # FEAT-checkout\n",
    "web/main.js": "",
}


def graph(repo, *args, **options):
    return repo.run("graph", *args, **options)


def edges(repo, *args, **options):
    found = graph(repo, "show", *args, "--json", **options).ok().json["edges"]
    return {f"{edge['from']} {edge['type']} {edge['to']}" for edge in found}


def imports(repo, path):
    start = f"{path} depends "
    return {edge.removeprefix(start) for edge in edges(repo, path) if edge.startswith(start)}


def test_python_imports(project):
    source = '''\ufeff"""Usage:
import shop.quoted
"""
import os, shop.a as first
from .. import (  # see f(x), and more
    b,
    NAME,
)
from .deep.c \\
    import thing
# import shop.quoted
import json
def later():
    text = 'import shop.quoted'
    if text: from lib_two import d
'''
    names = ("__init__", "a", "b", "quoted", "json", "sub/__init__", "sub/json", "sub/deep/c")
    files = {f"src/shop/{name}.py": "" for name in names}
    files |= {"libs/two/lib_two/__init__.py": "", "libs/two/lib_two/d.py": ""}
    repo = project({**files, "src/shop/sub/main.py": source.replace("\n", "\r\n")}, git=False)
    assert imports(repo, "src/shop/sub/main.py") == {
        *(f"src/shop/{name}.py" for name in ("__init__", "a", "b", "sub/deep/c")),
        "libs/two/lib_two/d.py",
    }
    assert "src/shop/sub/ depends libs/two/lib_two/" in edges(repo, "src/shop/sub")


def test_javascript_typescript_and_go_imports(project):
    source = """
import a, {
  b } from './a.js'
import "./style.css"; export * from "@/lib"
// import './no'
const quote = /\\"/, text = `import './no'`, url = "http://x"; const c = require('../c')
await import(/* chunk */ '@acme/ui'); import react from 'react'
"""
    found = {"web/src/a.ts", "web/src/style.css", "web/src/lib/index.tsx", "web/c.cjs"}
    found |= {"ui/src/index.ts"}
    repo = project(
        {
            **dict.fromkeys([*found, "web/src/no.ts", "api/store/s.go"], ""),
            "web/src/main.ts": source,
            "web/tsconfig.json": '{"extends": "./base", /* none */}',
            "web/base.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"],}}} // end',
            "ui/package.json": '{"name": "@acme/ui", "main": "dist/index.js"}',
            "api/go.mod": "module example.com/api\n",
            "api/main.go": 'package main\nimport (\n"fmt"\ns "example.com/api/store"\n)\n',
        }
    )
    assert imports(repo, "web/src/main.ts") == found
    assert imports(repo, "api/main.go") == {"api/store/"}


def test_anchors_in_decisions_specs_code_tasks_and_commits(project):
    repo = project(DECIDED)
    repo.commit()
    debt = repo.add("Undo ADR-001", "--kind", "debt")
    feature = repo.add("Pay", "--depends", debt, "--paths", "app/pay.py")
    repo.write("web/main.js", "changed")
    repo.commit(f"Start on it\n\nFor {feature}.")
    assert edges(repo) == {
        "ADR-002 supersedes ADR-001",
        "ADR-003 supersedes ADR-002",
        "ADR-003 depends ADR-001",
        "FEAT-checkout depends ADR-003",
        "app/db.py implements ADR-003",
        "app/pay.py depends app/db.py",
        "app/pay.py implements FEAT-checkout",
        f"app/pay.py implements {feature}",
        f"web/main.js implements {feature}",
        f"{feature} depends {debt}",
        f"{debt} implements ADR-001",
    }
    kinds = {node["id"]: node["type"] for node in graph(repo, "show", "--json").json["nodes"]}
    assert [kinds[name] for name in (debt, feature, "app/")] == ["debt", "feature", "module"]
    assert not any(name.startswith((".reporeins/runtime", "ADR-2026")) for name in kinds)
    both_ways = {"app/db.py implements ADR-003", "app/pay.py depends app/db.py"}
    assert edges(repo, "db.py", cwd="app") == both_ways
    assert "app/pay.py depends app/db.py" in edges(repo, "adr-0003", "--depth", "2")
    assert "ADR-002 supersedes ADR-001" in graph(repo, "show", "ADR-2").out
    refused(graph(repo, "show", "db"), "app/db.py")


def test_decisions_in_a_folder_that_the_project_names(project):
    repo = project({".adr-dir": "rfc\n", "rfc/0007-cache.md": "# Cache\n", "a.c": "// ADR-7"})
    assert edges(repo) == {"a.c implements ADR-007"}


def test_a_refresh_is_a_diff_and_keeps_edges_added_by_hand(project):
    repo = project(DECIDED)
    graph(repo, "link", "web", "depends", "app/pay.py", "--why", "Over HTTP").ok()
    graph(repo, "build").ok()
    assert "`web/`: `main.js`; uses `app/`" in repo.read(CODEMAP)
    assert graph(repo, "build", "--json").json["written"] == []
    repo.write("app/pay.py", "")
    repo.write("app/tax.py", "")
    before = repo.snapshot()
    preview = graph(repo, "build", "--dry-run").ok().out
    assert repo.snapshot() == before
    assert "- app/pay.py depends app/db.py\n" in preview
    assert graph(repo, "build", "--json").json["added"] == ["file app/tax.py"]
    assert "web/ depends app/pay.py" in edges(repo)
    graph(repo, "unlink", "web", "depends", "app/pay.py").ok()
    refused(graph(repo, "unlink", "web", "depends", "app/pay.py"), "no edge")


def test_check_and_the_gate_find_ghosts_and_dangling_anchors(project):
    files = {**DECIDED, "app/old.py": "\n# ADR-099, T-segments\n", "fixtures/a.md": "ADR-098"}
    repo = project(files, "graph: {ignore: [fixtures/]}\n")
    assert repo.gate("graph") == []
    graph(repo, "link", "web/main.js", "implements", "ADR-1").ok()
    graph(repo, "build").ok()
    (dangling,) = repo.gate("graph")
    assert (dangling["file"], dangling["line"]) == ("app/old.py", 2)
    repo.write("app/old.py", "")
    graph(repo, "check").ok()
    (repo.root / "web/main.js").unlink()
    checked = graph(repo, "check")
    assert checked.code == 1
    assert "ghost node 'web/main.js'" in checked.out
    repo.commit()
    ghosts = Tracked(repo.clone().root).gate("graph")
    assert {found["file"].split("/")[2] for found in ghosts} == {"codemap.md", "edges"}
    graph(repo, "build").ok()
    assert len(repo.gate("graph")) == 1
    graph(repo, "unlink", "web/main.js", "implements", "ADR-001").ok()
    graph(repo, "check").ok()


def test_the_codemap_fits_its_budget_and_keeps_what_others_wrote(project):
    files = {f"src/part{n}/main.py": "import core.base\n" for n in range(80)}
    files |= {"src/core/base.py": "", 'x"]-->`y/a.py': "", CODEMAP: "Start in src.\n"}
    repo = project(files, "budgets: {codemap: 300}\n")
    graph(repo, "build").ok()
    text = repo.read(CODEMAP)
    assert 270 < count_tokens(text) <= 300
    assert text.startswith("Start in src.\n")
    assert "- `src/core/`: `base.py`" in text
    assert '"]-->' not in text + repo.read(".reporeins/memory/graph.mmd")
    assert "-->|depends|" in graph(repo, "show", "src/core/base.py", "--mermaid").out
    graph(repo, "check").ok()
    for theirs, cause in ((text.replace("<!-- /graph -->", ""), "damaged"), ("x" * 1200, "room")):
        repo.write(CODEMAP, theirs)
        refused(graph(repo, "build"), CODEMAP, cause)
        assert repo.read(CODEMAP) == theirs
