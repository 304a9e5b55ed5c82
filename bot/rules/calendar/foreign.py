"""What the importers share: a draft of a calendar, and an account of what it could not take."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.rules.calendar.imported import Event, Imported
from bot.rules.calendar.layout import Layout
from bot.rules.calendar.reckoning import Calendar
from bot.rules.calendar.typed_dates import days_of
from bot.rules.files import validate
from bot.rules.refusal import Refusal, quote
from bot.rules.words import clip, has_letters, listing, one_line, plural, slug

# A leap day of a yearly event may not exist this year.
YEARS_SEARCHED = 9
NO_FIRST_WEEKDAY = "The first weekday, which the file lacks: check today's"


def plain_text(markup: str) -> str:
    return one_line(html.unescape(re.sub(r"<[^<>]*>", " ", markup)))


@dataclass
class Draft:
    """`layout` is in Stormcrow's own format."""

    source: str
    layout: dict[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    _skipped: dict[str, list[str]] = field(default_factory=dict)

    def skip(self, why: str, name: str) -> None:
        self._skipped.setdefault(why, []).append(name)

    def name(self, given: str | None, fallback: str) -> str:
        name = plain_text(given or "") or fallback
        if len(name) > 50:
            self.skip("The ends of long names", name)
        return clip(name, 50)

    def month_names(self, given: Iterable[str | None]) -> list[str]:
        """Each must be its own, or a typed date could not say which is meant."""
        names: dict[str, str] = {}
        for n, each in enumerate(given, 1):
            name = self.name(each, f"Month {n}")
            while not has_letters(name) or slug(name) in names:
                self.skip("Month names that repeat or have no letters, now numbered", name)
                name = f"{name if has_letters(name) else 'Month'} {n}"
            names[slug(name)] = name
        return list(names.values())

    def calendar(self) -> Calendar:
        try:
            return Calendar(validate(Layout, self.layout))
        except Refusal as fault:
            raise Refusal(f"That {self.source} file makes no calendar that I can keep. {fault}") from None

    def day(self, calendar: Calendar, year: int, month: int, position: int) -> int:
        """The day at `position`, counting from 1 every day of the month, numbered or not."""
        if not 0 <= month < len(calendar.months):
            raise ValueError(f"there is no month {month + 1}")
        days = list(days_of(calendar, year, month))
        if not 1 <= position <= len(days):
            raise ValueError(f"{quote(calendar.month_names[month])} of {year} has no day {position}")
        return days[position - 1]

    def today(self, calendar: Calendar, year: int, month: int, position: int) -> int:
        try:
            return self.day(calendar, year, month, position)
        except ValueError as error:
            raise Refusal(f"The current date of that {self.source} file is impossible: {error}.") from None

    def event(
        self, calendar: Calendar, when: tuple[int, int, int], text: str, yearly: bool, secret: bool
    ) -> None:
        year, month, position = when
        for tried in range(year, year + (YEARS_SEARCHED if yearly else 1)):
            try:
                day = self.day(calendar, tried, month, position)
            except ValueError:
                continue
            self.events.append(Event(day, plain_text(text) or "Untitled", yearly, secret))
            return
        self.skip("Events on a day that the calendar lacks", text)

    def finish(self, today: int) -> Imported:
        calendar = self.calendar()
        for season in calendar.layout.seasons:
            if not season.kind:
                self.skip("The weather of seasons that name none of the four (spring's is used)", season.name)
        if long := sum(len(event.text) > 200 for event in self.events):
            self.left_out.append(f"The ends of {plural(long, 'note')} over 200 characters")
        skipped = [f"{why}: {listing(names, 4)}" for why, names in self._skipped.items()]
        return Imported(self.source, calendar, today, self.events, self.left_out + skipped)
