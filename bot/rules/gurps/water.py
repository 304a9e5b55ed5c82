"""Floods and tsunamis."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from bot.rules.character import Character
from bot.rules.dice import Dice, Notebook
from bot.rules.gurps.debris import BAD, debris_roll
from bot.rules.gurps.rolls import check
from bot.rules.gurps.wind import on_the_vehicle
from bot.rules.hazard import DOWN, Event, Hazard, Tally, Turn

DROWNING = "drowning"
OVER_THE_HEAD = 6
WAVE_MPH = 450
# Shelter from water is high ground; a cellar is none.
ABOVE_WATER = ("sheltered", "flying")


def table_dice(feet: float) -> str:
    return "1d" if feet < 3 else "2d" if feet <= 6 else "3d"


def _swim(turn: Turn, who: Character, tally: Tally) -> Event:
    swimming = check(turn, "Swimming", who.stat("Swimming"), -5)
    tally.mark(DROWNING, swimming.passed is False)
    return swimming.event("swims", "begin to drown" if swimming.passed is None else DROWNING)


def _in_the_flood(feet: float, turn: Turn, who: Character, tally: Tally) -> Iterator[Event]:
    """What rushing water does in one turn."""
    if who.place == "vehicle":
        yield on_the_vehicle(debris_roll(turn.dice, BAD, table_dice(feet)))
        return
    swept = feet > OVER_THE_HEAD or who.place == "prone" or DOWN in tally.conditions
    if not swept:
        footing = check(turn, "ST", who.stat("ST"))
        swept = footing.passed is False
        tally.mark(DOWN, swept)
        yield footing.event("stays up", "knocked down" if swept else "fall and roll Swimming −5")
    if swept:
        yield _swim(turn, who, tally)
    else:
        tally.mark(DROWNING, False)
    yield debris_roll(turn.dice, BAD, table_dice(feet))


class Flood(Hazard):
    hazard: Literal["flood"] = "flood"
    feet: float
    flash: bool
    freezing: bool = False
    minutes: int | None = None

    @property
    def rounds(self) -> int | None:
        return self.minutes and self.minutes * 60

    def play(self, turn: Turn, who: Character, tally: Tally) -> Iterator[Event]:
        if who.place in ABOVE_WATER:
            tally.mark(DROWNING, False)
            return
        if turn.number == 1 and self.freezing:
            yield Event("icy water (B130, CII135)")
        if self.flash:
            yield from _in_the_flood(self.feet, turn, who, tally)
            return
        if turn.number == 1:
            local = who.stat("Area Knowledge")
            score = max(who.stat("IQ") or 0, local + 4 if local else 0) or None
            search = check(turn, "IQ or Area Knowledge +4", score)
            yield search.event(
                "finds high ground",
                "see no high ground" if search.passed is None else "sees no high ground",
                quiet=False,
            )
        debris = debris_roll(turn.dice, BAD, table_dice(self.feet))
        yield on_the_vehicle(debris) if who.place == "vehicle" else debris


def throw_flood(
    dice: Dice, feet: float | None, flash: bool, freezing: bool = False, minutes: int | None = None
) -> Flood:
    notebook = Notebook(dice)
    feet = notebook.roll("feet deep", "2d").total if feet is None else feet
    return Flood(feet=feet, flash=flash, freezing=freezing, minutes=minutes, thrown=tuple(notebook.lines))


class Tsunami(Hazard):
    """A round is one wave."""

    hazard: Literal["tsunami"] = "tsunami"
    feet: float
    miles: float | None = None
    # Minutes between each wave and the next.
    gaps: tuple[int, ...]
    hard: bool = True

    @property
    def rounds(self) -> int:
        return len(self.gaps) + 1

    @property
    def warning_seconds(self) -> int:
        return round((self.miles or 0) / WAVE_MPH * 3600)

    def elapsed(self, played: int) -> int:
        return self.warning_seconds + 60 * sum(self.gaps[: played - 1]) if played else 0

    def play(self, turn: Turn, who: Character, tally: Tally) -> Iterator[Event]:
        if who.place in ABOVE_WATER:
            tally.mark(DROWNING, False)
        elif who.place == "vehicle":
            helm = check(turn, "Boating", who.stat("Boating"), critical_only=True)
            yield helm.event("rides the wave", "the vessel is damaged", quiet=False)
        else:
            slam = turn.dice.roll("2d" if self.hard else "1d")
            yield Event("slammed", slam.total, (slam,), "crushing, if knocked back")
            yield _swim(turn, who, tally)

    def sequels(self) -> tuple[str, ...]:
        return ("flood",)


def throw_tsunami(
    dice: Dice, feet: float | None = None, miles: float | None = None, hard: bool = True
) -> Tsunami:
    shown, hidden = Notebook(dice), Notebook(dice)
    feet = shown.roll("feet", "6d+4").total if feet is None else feet
    later_waves = ceil(hidden.roll("later waves, halved:", "1d").total / 2)
    return Tsunami(
        feet=feet,
        miles=miles,
        gaps=tuple(int(hidden.draw("minutes apart", None, 10, 45)) for _ in range(later_waves)),
        hard=hard,
        thrown=tuple(shown.lines),
        thrown_in_secret=tuple(hidden.lines),
    )
