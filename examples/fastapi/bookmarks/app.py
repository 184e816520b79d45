"""The routes."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, Field, HttpUrl

from bookmarks.store import AlreadySaved, Bookmark, Store

MAX_ID = 2**63 - 1

app = FastAPI(title="Bookmarks")


class NewBookmark(BaseModel):
    url: HttpUrl
    title: str = Field(min_length=1, max_length=200)


def open_store() -> Iterator[Store]:
    with closing(Store(os.environ.get("BOOKMARKS_DB", "bookmarks.db"))) as store:
        yield store


OpenStore = Annotated[Store, Depends(open_store)]


@app.post("/bookmarks", status_code=201)
def save(new: NewBookmark, store: OpenStore) -> Bookmark:
    try:
        return store.add(str(new.url), new.title)
    except AlreadySaved as error:
        raise HTTPException(409, "This URL is already saved.") from error


@app.get("/bookmarks")
def browse(
    store: OpenStore,
    after: Annotated[int, Query(ge=0, le=MAX_ID)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> list[Bookmark]:
    return store.page(after, limit)


@app.delete("/bookmarks/{bookmark_id}", status_code=204)
def remove(bookmark_id: Annotated[int, Path(ge=1, le=MAX_ID)], store: OpenStore) -> None:
    if not store.remove(bookmark_id):
        raise HTTPException(404, "There is no such bookmark.")
