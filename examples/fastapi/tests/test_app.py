import pytest
from fastapi.testclient import TestClient

from bookmarks.app import app


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOKMARKS_DB", str(tmp_path / "test.db"))
    return TestClient(app)


def save(client, name):
    return client.post("/bookmarks", json={"url": f"https://example.com/{name}", "title": name})


def test_a_url_is_saved_once(client):
    assert [save(client, "a").status_code for _ in range(2)] == [201, 409]


def test_a_page_starts_after_the_given_id(client):
    first, second, _ = (save(client, name).json() for name in "abc")
    assert client.get("/bookmarks", params={"after": first["id"], "limit": 1}).json() == [second]


def test_a_removed_bookmark_is_gone(client):
    path = f"/bookmarks/{save(client, 'a').json()['id']}"
    assert [client.delete(path).status_code for _ in range(2)] == [204, 404]
