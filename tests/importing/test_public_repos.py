"""Public repositories' agent files, from the archive that REPOREINS_REAL_REPOS names."""

import re
import shutil
import tarfile

import pytest

from tests.test_real_repos import ARCHIVE, names, pytestmark  # noqa: F401

FRONTMATTER = re.compile(r"\A\s*---\n(.*?)\n---\n", re.DOTALL)
SAID_OTHERWISE = {"true", "false", "inherit", "local", "stdio", "http", "all"}


def texts(repo, wanted=lambda path: True):
    return {
        path: file[0].decode(errors="replace").replace("\r\n", "\n")
        for path, file in repo.snapshot().items()
        if isinstance(file, tuple) and wanted(path)
    }


def words(text):
    return set(re.findall(r"[^\W_]+", text.lower()))


def lost(before, after):
    """Lines of text that are nowhere, and settings of which a word is nowhere."""
    everything = "\n".join(after.values())
    lines, known = set(map(str.strip, everything.split("\n"))), words(everything) | SAID_OTHERWISE
    for path, text in before.items():
        head = FRONTMATTER.match(text)
        settings, body = (head[1], text[head.end() :]) if head else ("", text)
        if ".json" in path:
            settings, body = text, ""
        yield from ((path, line) for line in body.split("\n") if line.strip() not in lines)
        for line in settings.split("\n"):
            if not words(re.sub(r'^\s*"?[\w-]+"?:', "", line)) <= known:
                yield path, line


@pytest.mark.parametrize("name", names() if ARCHIVE else [])
def test_import_loses_no_line_and_uninstall_leaves_native_files(make_repo, name):
    repo = make_repo(name=name)
    with tarfile.open(ARCHIVE) as archive:
        members = [member for member in archive if member.name.startswith(f"./{name}/")]
        archive.extractall(repo.root.parent, members, filter="tar")
    before = texts(repo)
    repo.init(harness="claude,copilot,cursor,opencode")

    out = repo.run("import", "--yes").ok().out

    assert "Up to date" in repo.run("compile").ok().out
    repo.run("check", "--full").ok()
    machinery = (".reporeins/local", ".reporeins/runtime", ".reporeins/lock")
    assert list(lost(before, texts(repo, lambda path: not path.startswith(machinery)))) == []
    loaded = r"\.\w+/(rules/.*\.mdc?|(agents?|commands)/.*\.md|skills/[^/]*/SKILL\.md)"
    for path in before:
        if re.fullmatch(loaded, path) and not path.startswith(".gemini") and "readme" not in path:
            assert re.search(f"<- .*{re.escape(path.removesuffix('/SKILL.md'))}", out), path

    repo.commit()
    clone = repo.clone()
    clone.run("uninstall", "--yes").ok()
    shutil.rmtree(clone.root / ".reporeins", ignore_errors=True)
    left = texts(clone)
    # An always-on rule becomes text in AGENTS.md, and no client showed its description.
    for path, line in lost(before, left):
        assert "alwaysApply: true" in before[path]
        assert line.startswith(("description", "globs"))
    assert [path for path, text in left.items() if "reporeins" in text] == []
