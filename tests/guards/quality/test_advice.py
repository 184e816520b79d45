import json

from reporeins.testing.events import send
from reporeins_runtime.event import FileChange
from tests.guards.quality.credentials import fill

DESIGN = "\ufeff# Design\r\n\r\n- Primary: `#0A66C2`\r\n- Paper: #fff\r\n"
NOTED = [
    ("front.accessibility", "tsx", "<img src={url} onLoad={() => go()} />"),
    ("front.accessibility", "html", '<IMG SRC="a.png">'),
    ("front.accessibility", "vue", '<div @click="go">Go</div>'),
    ("front.accessibility", "jsx", "<button onClick={() => go()}>\r\n  <TrashIcon />\r\n</button>"),
    ("front.accessibility", "html", '<input placeholder="Email">'),
    ("front.accessibility", "html", "<html><body></body></html>"),
    ("front.accessibility", "html", '<a href="/" tabindex="3">A</a>'),
    ("front.accessibility", "css", "a:focus { outline: none; }"),
    ("front.template", "html", "<p>Lorem ipsum dolor</p>"),
    ("front.template", "tsx", '<p className="from-purple-500 to-pink-500" />'),
    ("front.colour", "css", "a { color: #ff0000; }"),
    ("front.colour", "tsx", '<p className="bg-[#123456]" />'),
    ("back.debug", "py", "import pdb; pdb.set_trace()"),
    ("back.debug", "py", 'print(f"DEBUG {x}")'),
    ("back.debug", "ts", "if (x) console.log(x);"),
    ("back.debug", "test.ts", "it.only('a', () => {});"),
    ("back.debug", "rs", "let y = dbg!(x);"),
    ("back.swallowed", "py", "try:\r\n    f()\r\nexcept Exception:\r\n    pass\r\n"),
    ("back.swallowed", "js", "f().catch(() => {});"),
    ("back.swallowed", "java", "try { f(); } catch (IOException e) {\n}"),
    ("back.any", "ts", "let a: any;\nlet b: any[];\nf(c as any);"),
]
QUIET = [
    ("tsx", '<img alt="" src={url} /><img {...props} />{/* <img src="a"> */}'),
    ("jsx", '<button aria-label="Delete"><TrashIcon /></button><button><Icon /> Save</button>'),
    ("html", '<label>Email <input placeholder="a@b.c"></label><a href="#add">Add</a>'),
    ("css", "#add { color: #FFFFFF; background: rgb(10 102 194 / 50%); }"),
    ("css", "a { outline: none; } a:focus-visible { outline: 2px solid; }"),
    ("py", '"""Call\nbreakpoint()\n"""\nprint("Done")  # breakpoint()'),
    ("py", "try:\n    f()\nexcept KeyError:\n    pass"),
    ("js", "try { f(); } catch { /* absent is fine */ }\n// console.log(x)"),
    ("js", "#!/usr/bin/env node\nconsole.log('usage');"),
    ("ts", "let a: any;\n// any of these, any time, any place"),
]


def written(repo, path, text, **fields):
    repo.write(path, text)
    answer = send(repo, "after_tool", write={path: text}, **fields)
    assert not answer.stopped
    return answer.rules


def test_each_fault_gets_a_note_and_sound_code_none(project):
    repo = project({"DESIGN.md": DESIGN})
    cases = [*(([r], s, t) for r, s, t in NOTED), *(([], s, t) for s, t in QUIET)]
    found = [(written(repo, f"src/f{n}.{s}", t), s, t) for n, (_, s, t) in enumerate(cases)]
    assert found == cases


def test_a_note_comes_once_and_only_for_what_the_edit_brought(project):
    old = "console.log(1);\n"
    repo = project({"a.js": old})
    assert written(repo, "a.js", old + "f();\n") == []
    edit = FileChange("a.js", replacements=[(old, "g();\n" + old)])
    assert send(repo, "after_tool", changes=[edit]).rules == []
    assert written(repo, "a.js", old + "debugger;\n") == ["back.debug"]
    assert written(repo, "a.js", old + "debugger;\n") == []
    assert written(repo, "a.js", old + "debugger;\n", session="next") == ["back.debug"]
    assert written(repo, "dist/a.js", "debugger;\n") == []


def test_a_note_masks_a_credential_in_the_line_that_it_quotes(project):
    answer = send(project(), "after_tool", write={"a.js": fill("console.log('«github»');")})
    assert "console.log('[masked]')" in answer.context


def test_stray_documents(project):
    repo = project({"NOTES.md": ""})
    for path in ("IMPLEMENTATION_SUMMARY.md", "src/fix-report.txt"):
        assert written(repo, path, "x") == ["docs.stray"]
    for path in ("NOTES.md", "README.md", "docs/plan.md", "requirements.txt", ".github/a.md"):
        assert written(repo, path, "x") == []
    repo.write("PLAN.md", "x")
    assert send(repo, "after_tool", command="echo x > PLAN.md").rules == ["docs.stray"]


def test_a_newer_install_is_mentioned_once(project, tmp_path, monkeypatch):
    repo = project()
    locked = json.loads(repo.read(".reporeins/lock.json"))["plugins"]["reporeins"]["version"]
    repo.write("../tool/bin/reporeins", "")
    monkeypatch.setenv("PATH", str(tmp_path / "tool/bin"), prepend=":")
    site = tmp_path / "tool/lib/python3.12/site-packages"
    site.mkdir(parents=True)

    def start(version):
        (site / f"reporeins-{version}.dist-info").mkdir()
        answer = send(repo, "session_start")
        (site / f"reporeins-{version}.dist-info").rmdir()
        return "update.available" in answer.rules

    versions = (f"{locked}+all", f"{locked}rc1", "0.0.1", "10.0.0+all", "10.0.0+all", "10.1")
    assert [start(version) for version in versions] == [False, False, False, True, False, True]
