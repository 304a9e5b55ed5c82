"""Success rolls, and the rolls that a hazard asks of a character."""

from typing import Literal, NamedTuple

from bot.rules.character import Character
from bot.rules.dice import Roll, signed
from bot.rules.hazard import Event, Turn

Outcome = Literal["critical success", "success", "failure", "critical failure"]


def outcome(total: int, skill: int) -> Outcome:
    if total <= 4 or (total == 5 and skill >= 15) or (total == 6 and skill >= 16):
        return "critical success"
    if total == 18 or (total == 17 and skill <= 15) or total >= skill + 10:
        return "critical failure"
    return "success" if total <= min(skill, 16) else "failure"


class Check(NamedTuple):
    """A roll asked of a character. `passed` is None when the player is to make it."""

    name: str
    passed: bool | None
    rolls: tuple[Roll, ...] = ()
    against: str = ""

    def event(self, success: str, failure: str, quiet: bool = True) -> Event:
        if self.passed is None:
            return Event(f"roll {self.name}", detail=f"or {failure}")
        return Event(success if self.passed else failure, 0, self.rolls, self.against, self.passed and quiet)


def check(turn: Turn, name: str, score: int | None, modifier: int = 0, critical_only: bool = False) -> Check:
    asked = f"{name} {signed(modifier)}" if modifier else name
    if score is None or turn.rules.gurps_dice == "own":
        return Check(f"a critical success at {asked}" if critical_only else asked, None)
    skill = score + modifier
    if skill < 3:
        return Check(asked, False, (), f"{asked} is {signed(skill).lstrip('+')}: no roll")
    roll = turn.dice.roll("3d")
    result = outcome(roll.total, skill)
    passed = result == "critical success" or (result == "success" and not critical_only)
    against = f"{asked}: needs {'a critical' if critical_only else skill}"
    return Check(asked, passed, (roll,), f"{against}, {result}" if "critical" in result else against)


def best(who: Character, *stats: str) -> int | None:
    return max((value for stat in stats if (value := who.stat(stat)) is not None), default=None)


def fright(modifier: int) -> Event:
    """Will and its many modifiers are on the player's sheet, so the check is named and not thrown."""
    return Event(f"Fright Check {signed(modifier)}" if modifier else "Fright Check")
