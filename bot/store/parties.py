"""A campaign's characters."""

from pydantic import TypeAdapter

from bot.rules.character import Character
from bot.store.database import Db

MOST_CHARACTERS = 25

_PARTY = TypeAdapter(list[Character])


def get(db: Db, campaign_id: int | None) -> list[Character]:
    found = db.execute("SELECT body FROM parties WHERE campaign_id = ?", (campaign_id,)).fetchone()
    return _PARTY.validate_json(found[0]) if found else []


def put(db: Db, campaign_id: int, party: list[Character]) -> None:
    db.execute(
        "INSERT OR REPLACE INTO parties VALUES (?, ?)", (campaign_id, _PARTY.dump_json(party).decode())
    )
