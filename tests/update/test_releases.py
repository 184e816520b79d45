"""`update --check`, against a local index and local repositories."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from reporeins_update import installs

pytestmark = pytest.mark.usefixtures("no_doctor")
FILES = {"1.0": False, "1.2": False, "1.10": False, "2.0": True, "3.0rc1": False}
"""Whether each is yanked."""


@pytest.fixture(autouse=True)
def without_core(monkeypatch):
    """However this suite's own reporeins was installed, its source is not asked."""
    found = installs.distributions

    def others():
        return {package: names for package, names in found().items() if package.name != "reporeins"}

    monkeypatch.setattr(installs, "distributions", others)


@pytest.fixture
def index():
    class Index(BaseHTTPRequestHandler):
        def do_GET(self):
            _, form, name, _ = self.path.split("/")
            names = {f"house_rules-{v}-py3-none-any.whl": gone for v, gone in FILES.items()}
            if name != "house-rules" or form == "empty":
                self.send_error(404)
                return
            page = json.dumps({"files": [{"filename": n, "yanked": y} for n, y in names.items()]})
            if form == "html":
                links = (
                    f'<a href="/f/{n}#a=b" {"data-yanked" * y}>{n}</a>' for n, y in names.items()
                )
                page = "\n".join(links)
            self.send_response(200)
            self.send_header("Content-Type", f"text/{form}")
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Index) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def asked(repo, *flags):
    result = repo.run("update", "--check", "--json", *flags)
    return result.code, [(row["state"], row["detail"]) for row in result.json]


@pytest.mark.parametrize("form", ["json", "html"])
def test_the_index_is_asked(make_repo, install, index, monkeypatch, form):
    repo = make_repo()
    monkeypatch.setenv("PIP_INDEX_URL", f"{index}/{form}")
    install("1.2", {})
    assert asked(repo) == (1, [("newer", "1.10")])
    install("1.10", {})
    assert asked(repo) == (0, [("current", "")])


def test_no_answer_is_no_good_news_and_shows_no_password(make_repo, install, index):
    install("1.0", {})
    url = index.replace("//", "//me:opensesame@") + "/empty"
    code, [(state, detail)] = asked(make_repo(), "--index-url", url)
    assert (code, state) == (1, "failed")
    assert "404" in detail
    assert "opensesame" not in detail


def test_git_sources_are_asked(shop, catalog, install):
    commit = catalog.git("rev-parse", "HEAD").strip()
    vcs = {"vcs": "git", "commit_id": commit, "requested_revision": "v1.0.0"}
    install("1.0", {}, {"url": catalog.root.as_uri(), "vcs_info": vcs})
    assert asked(shop) == (0, [("current", ""), ("current", "")])
    catalog.release("1.1.0")
    head = catalog.git("rev-parse", "HEAD")[:7]
    assert asked(shop) == (1, [("newer", "the tag v1.1.0"), ("newer", f"HEAD is at {head}")])
    assert shop.git("status", "--porcelain") == ""


def test_nothing_else_opens_a_connection(make_repo, install, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection"))
    install("1.0", {}, {"url": "file:///checkout", "dir_info": {}})
    repo = make_repo()
    repo.init(harness="claude")
    for command in ("update", "verify", "feed"):
        repo.run(command).ok()
    assert asked(repo) == (0, [("local", "installed from file:///checkout")])
