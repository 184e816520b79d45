"""Bookmarks in SQLite."""

import sqlite3
from dataclasses import dataclass

SCHEMA = """
CREATE TABLE IF NOT EXISTS bookmarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL
)
"""


class AlreadySaved(Exception):
    """The URL has a bookmark."""


@dataclass(frozen=True)
class Bookmark:
    id: int
    url: str
    title: str


class Store:
    """One connection, for one request."""

    def __init__(self, path: str) -> None:
        # FastAPI may open, use and close a dependency on different threads, one after another.
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.execute(SCHEMA)

    def close(self) -> None:
        self._db.close()

    def add(self, url: str, title: str) -> Bookmark:
        query = "INSERT INTO bookmarks (url, title) VALUES (?, ?) RETURNING id, url, title"
        try:
            [row] = self._db.execute(query, (url, title))
        except sqlite3.IntegrityError as error:
            raise AlreadySaved(url) from error
        return Bookmark(*row)

    def page(self, after: int, limit: int) -> list[Bookmark]:
        query = "SELECT id, url, title FROM bookmarks WHERE id > ? ORDER BY id LIMIT ?"
        return [Bookmark(*row) for row in self._db.execute(query, (after, limit))]

    def remove(self, bookmark_id: int) -> bool:
        return self._db.execute("DELETE FROM bookmarks WHERE id = ?", (bookmark_id,)).rowcount > 0
