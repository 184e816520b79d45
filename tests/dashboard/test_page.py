"""The page as Chromium shows it."""

import html
import json
import re
from pathlib import Path
from urllib.parse import unquote

from reporeins.api import live
from reporeins.testing import unavailable
from reporeins.testing.events import send
from tests.dashboard import browser
from tests.evals.kit import write_scenario

MARKUP = "\"'></title><img src=x onerror=f()><script>f()</script> &amp; {{ 7*7 }} é"
CONFIG = ".reporeins/config.yaml"


def measured(file, pages, dark):
    """Each page at the width of a desktop, then of a phone."""
    frames = "".join(
        f'<iframe width="{width}" srcdoc="{html.escape(page)}"></iframe>'
        for page in pages
        for width in (1200, 360)
    )
    probe = Path(__file__).with_name("probe.js").read_text("utf-8")
    file.write_text(f'<meta charset="utf-8"><script>{probe}</script>{frames}', "utf-8")
    dom = browser.run(file, "--dump-dom", dark=dark)
    return json.loads(unquote(re.search("<body>(.*)</body>", dom)[1]))


def fill(repo, gh):
    config = re.sub(r"(?m)^name:.*\n", "", repo.read(CONFIG))
    repo.write(CONFIG, f"{config}name: {json.dumps(MARKUP)}\n")
    repo.write(".reporeins/agents/odd.md", f"---\ndescription: {json.dumps(MARKUP)}\n---\nWork.\n")
    repo.write("<img src=x>.py", "import store\n")
    repo.run("compile").ok()
    for title in (MARKUP, "W" * 110):
        repo.run("backlog", "add", title).ok()
    send(repo, command="git push --force")
    issue = {"title": MARKUP, "labels": [{"name": MARKUP}], "assignees": []}
    urls = ("https://example.com/1", "javascript:f()")
    gh([{**issue, "number": number, "url": url} for number, url in enumerate(urls, 1)])
    solve = {"write": {"path": "done.txt", "content": "done"}}
    write_scenario(repo, good=[{"when": {"seen": "reporeins", "then": [solve]}}])
    repo.run("eval", "--scenario=task", "--script=good", "--n=1").ok()


def test_it_is_readable_and_users_text_stays_text(repo, gh, tmp_path):
    if not (browser.find() and live.can_isolate()):
        unavailable("Chromium, or the namespaces of its sandbox, are missing")
    empty = repo.run("dashboard", "--html=-").ok().out
    fill(repo, gh)
    full = repo.run("dashboard", "--html=-", "--tasks").ok().out

    light, dark = (measured(tmp_path / "frames.html", [empty, full], d) for d in (False, True))

    assert all(frame["background"] > 0.8 for frame in light)
    assert all(frame["background"] < 0.1 for frame in dark)
    for frame in light + dark:
        assert frame["overflow"] == 0
        assert frame["contrast"] >= 4.5
        assert frame["active"] == 0
        assert len(frame["sections"]) == 11
    new, _, used, _ = light
    assert "No trials yet" in new["sections"]["evals"]
    assert used["title"] == f"{MARKUP}: reporeins"
    assert MARKUP in used["sections"]["backlog"]
    assert MARKUP in used["sections"]["github"]
    assert "<img src=x>.py" in used["sections"]["graph"]
    assert used["links"] == ["https://example.com/1"]
    assert "git.force-push" in used["sections"]["guards"]
    for words in ("INCONCLUSIVE", "1 better, 0 worse", "Scripted: no real model"):
        assert words in used["sections"]["evals"]
    dots = dict(used["dots"])
    assert dots["accent"] > dots["ring"] + 100
