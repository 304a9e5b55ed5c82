"""What every hazard supplies to a scene: how long it lasts, and what a round does to a character."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from bot.rules.character import Character
from bot.rules.dice import Dice, Roll
from bot.rules.house import HouseRules
from bot.rules.record import Record

DOWN = "down"

Move = Literal["lightning", "tornadic", "hit", "veer", "collapse"]


class Event(NamedTuple):
    """One thing that happened to a character. A quiet one is shown only when a single round is played."""

    what: str
    damage: int = 0
    rolls: tuple[Roll, ...] = ()
    detail: str = ""
    quiet: bool = False


@dataclass(slots=True)
class Tally:
    """What a scene has done to one character."""

    damage: int = 0
    hits: int = 0
    conditions: list[str] = field(default_factory=list)

    def mark(self, condition: str, on: bool = True) -> None:
        if on and condition not in self.conditions:
            self.conditions.append(condition)
        elif not on and condition in self.conditions:
            self.conditions.remove(condition)


class Turn(NamedTuple):
    """One round of a hazard; the first is number 1."""

    number: int
    dice: Dice
    rules: HouseRules


class Hazard(Record):
    """All that was thrown when a hazard began. Each subclass adds a `hazard` field that names it."""

    thrown: tuple[str, ...] = ()
    # Dice that would tell the players how long it has left.
    thrown_in_secret: tuple[str, ...] = ()

    # An instant hazard has one round, played as it begins; the others are scenes.
    instant: ClassVar[bool] = False
    seconds: ClassVar[int] = 1

    @property
    def rounds(self) -> int | None:
        """None while only the referee can end it."""
        return 1

    def halts(self, played: int) -> bool:
        """Whether skipping ahead stops here, because the players will want to act."""
        return False

    def elapsed(self, played: int) -> int:
        return played * self.seconds

    def play(self, turn: Turn, who: Character, tally: Tally) -> Iterable[Event]:
        return ()

    def moves(self, played: int) -> tuple[Move, ...]:
        """What the referee can make happen just now."""
        return ()

    def sequels(self) -> tuple[str, ...]:
        """The hazards that this one can lead to."""
        return ()
