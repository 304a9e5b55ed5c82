"""A campaign's row: where it lives, who referees it, and the state of its game."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bot.rules.house import HouseRules
from bot.rules.record import Record
from bot.rules.seasons import Season
from bot.rules.traveller.world import NO_WORLD, World
from bot.rules.units import Units
from bot.store.database import Db

FIRST_DAY = 1
MOST_PLANS = 400
MOST_CLIMATES = 10

DayNumber = Annotated[int, Field(ge=-(10**11), le=10**11)]


class Run(Record):
    """Weather that holds up to and including day `until`."""

    kind: str = Field(max_length=40)
    until: DayNumber
    dice: str = ""


class AirRun(Record):
    """With no `until`, pollution holds until the referee changes it."""

    until: DayNumber | None
    dice: str = ""


class Plan(Record):
    kind: str = Field(max_length=40)
    lasts: int = Field(1, ge=1, le=366)


class Game(BaseModel):
    """Everything that undo puts back, apart from the days themselves."""

    name: str = Field(min_length=1, max_length=60)
    seed: str = Field(min_length=1, max_length=64)
    climate: str
    # Custom climates by name, and a custom calendar, are digests of documents.
    climates: dict[str, str] = Field({}, max_length=MOST_CLIMATES)
    calendar: str
    today: DayNumber
    # Added to a campaign's day number, this gives the calendar's.
    offset: DayNumber
    urban: bool = False
    pollution: bool = False
    disaster: bool = False
    hemisphere: Literal["north", "south"] = "north"
    season: Season | None = None
    units: Units = "rules"
    open_dice: bool = False
    players_roll: bool = False
    world: World = NO_WORLD
    rules: HouseRules = HouseRules()
    run: Run | None = None
    air_run: AirRun | None = None
    rerolls: int = 0
    air_rerolls: int = 0
    plans: dict[DayNumber, Plan] = Field({}, max_length=MOST_PLANS)


@dataclass(slots=True)
class CampaignRow:
    id: int
    channel_id: int
    guild_id: int | None
    referees: list[int]
    last_change: int
    game: Game


_SELECT = "SELECT id, channel_id, guild_id, referees, last_change, game FROM campaigns"


def _row(found: Any) -> CampaignRow | None:
    if found is None:
        return None
    return CampaignRow(
        found[0], found[1], found[2], json.loads(found[3]), found[4], Game.model_validate_json(found[5])
    )


def in_channel(db: Db, channel_id: int) -> CampaignRow | None:
    return _row(db.execute(f"{_SELECT} WHERE channel_id = ?", (channel_id,)).fetchone())


def by_id(db: Db, campaign_id: int) -> CampaignRow | None:
    return _row(db.execute(f"{_SELECT} WHERE id = ?", (campaign_id,)).fetchone())


def add(db: Db, channel_id: int, guild_id: int | None, referee: int, game: Game) -> CampaignRow:
    added = db.execute(
        "INSERT INTO campaigns (channel_id, guild_id, referees, game) VALUES (?, ?, ?, ?)",
        (channel_id, guild_id, json.dumps([referee]), game.model_dump_json()),
    )
    return CampaignRow(added.lastrowid or 0, channel_id, guild_id, [referee], 0, game)


def save_game(db: Db, row: CampaignRow) -> None:
    db.execute(
        "UPDATE campaigns SET game = ?, last_change = ? WHERE id = ?",
        (row.game.model_dump_json(), row.last_change, row.id),
    )


def save_referees(db: Db, row: CampaignRow) -> None:
    db.execute("UPDATE campaigns SET referees = ? WHERE id = ?", (json.dumps(row.referees), row.id))


def remove(db: Db, campaign_id: int) -> None:
    db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))


def clear(db: Db, campaign_id: int) -> None:
    """Remove the game, and keep the channel's referees and schedule."""
    for table in ("days", "changes", "outbox", "uploads", "parties", "scenes", "documents", "notes"):
        db.execute(f"DELETE FROM {table} WHERE campaign_id = ?", (campaign_id,))


def forget(db: Db, place_id: int) -> int:
    """Remove all that is stored for a server or a channel, and say how many campaigns that was."""
    db.execute("DELETE FROM scenes WHERE ?1 IN (guild_id, channel_id)", (place_id,))
    return db.execute("DELETE FROM campaigns WHERE guild_id = ?1 OR channel_id = ?1", (place_id,)).rowcount
