"""Notes on a day, and yearly holidays."""

import json
import re
from collections.abc import Iterable

from pydantic import Field

from bot.rules.record import Record
from bot.store.database import Db

MOST_NOTES = 1000
LONGEST_NOTE = 200


class Note(Record):
    # Compiled patterns keep pydantic's own engine, and its megabyte, out of memory.
    id: str = Field(pattern=re.compile(r"^[0-9a-f]{8}\Z"))
    # A day number, or "month/day" for a yearly note.
    anchor: str = Field(pattern=re.compile(r"^(-?\d{1,11}|[^/]{1,200}/\d{0,5})\Z"))
    text: str = Field(min_length=1, max_length=LONGEST_NOTE)
    secret: bool = False
    author: int | None = None

    @property
    def yearly(self) -> bool:
        return "/" in self.anchor


def every(db: Db, campaign_id: int) -> list[Note]:
    rows = db.execute("SELECT body FROM notes WHERE campaign_id = ?", (campaign_id,))
    return [Note.model_validate_json(body) for (body,) in rows]


def exist(db: Db, campaign_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM notes WHERE campaign_id = ?", (campaign_id,)).fetchone())


def anchored(db: Db, campaign_id: int, anchors: Iterable[str]) -> list[Note]:
    rows = db.execute(
        "SELECT body FROM notes WHERE campaign_id = ? AND anchor IN (SELECT value FROM json_each(?))",
        (campaign_id, json.dumps(list(anchors))),
    )
    return [Note.model_validate_json(body) for (body,) in rows]


def put(db: Db, campaign_id: int, notes: Iterable[Note]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)",
        ((campaign_id, note.anchor, note.id, note.model_dump_json()) for note in notes),
    )


def remove(db: Db, campaign_id: int, ids: Iterable[str]) -> None:
    db.execute(
        "DELETE FROM notes WHERE campaign_id = ? AND id IN (SELECT value FROM json_each(?))",
        (campaign_id, json.dumps(list(ids))),
    )
