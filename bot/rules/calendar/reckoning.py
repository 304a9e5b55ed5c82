"""Day numbers to dates and back, in the same few steps for any year."""

import re
from functools import cache, lru_cache
from importlib import resources
from math import floor
from typing import NamedTuple

from bot.rules.calendar.layout import Layout, Month, SeasonStart
from bot.rules.files import parse, validate
from bot.rules.words import has_letters, slug

PHASES = (
    *("new", "waxing crescent", "first quarter", "waxing gibbous"),
    *("full", "waning gibbous", "last quarter", "waning crescent"),
)


class Slot(NamedTuple):
    """A day's place in its year."""

    month: int
    day: int | None
    name: str | None
    # Days with a weekday that came before it in its year and in its month; None outside the week.
    in_week: tuple[int, int] | None
    season: SeasonStart | None


class Date(NamedTuple):
    year: int
    month: int
    day: int | None
    name: str | None
    weekday: int | None
    day_of_year: int


class Calendar:
    """Day 0 is the first day of year 0, or of year 1 in a calendar that has no year 0."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.months, self.name = layout, layout.months, layout.name
        self._leaps = [
            (leap.years, leap.days, 0 if leap.weekless or month.weekless else leap.days)
            for month in self.months
            for leap in month.leap_days
        ]
        self._common = sum(month.days for month in self.months)
        self._common_in_week = sum(month.days for month in self.months if not month.weekless)
        self._mean = self._common + sum(days * r.before(r.cycle) / r.cycle for r, days, _ in self._leaps)
        self._epoch = self._days_before(0 if layout.year_zero else 1)
        anchor = self._counted(layout.anchor_year)
        self._week_shift = layout.anchor_weekday - 1 - self._weekdays_before(anchor)
        short = [re.sub(r"\s*\(.*\)$", "", month.name) for month in self.months]
        distinct = len({slug(name) for name in short if has_letters(name)}) == len(short)
        self.month_names = short if distinct else [month.name for month in self.months]
        self._year_of_shape = lru_cache(maxsize=16)(self._lay_out)
        # A card asks for the same few days several times over.
        self._locate = lru_cache(maxsize=64)(self._find)

    def _counted(self, year: int) -> int:
        """A year as arithmetic needs it: without a year 0, −1 comes just before 1."""
        return year + 1 if year < 0 and not self.layout.year_zero else year

    def _days_before(self, year: int) -> int:
        return year * self._common + sum(rule.before(year) * days for rule, days, _ in self._leaps)

    def _weekdays_before(self, year: int) -> int:
        return year * self._common_in_week + sum(rule.before(year) * days for rule, _, days in self._leaps)

    def _lay_out(self, shape: tuple[bool, ...]) -> list[Slot]:
        present, slots, in_year = iter(shape), list[Slot](), 0
        index = {slug(month.name): n for n, month in enumerate(self.months)}
        starts = [((index[slug(s.month)], s.day), s) for s in self.layout.seasons if s.month and not s.lasts]
        starts.sort(key=lambda start: start[0])
        season = starts[-1][1] if starts else None
        for n, month in enumerate(self.months):
            leaps = [leap for leap in month.leap_days if next(present)]
            days = [(float(day), None, False, True) for day in range(1, month.days + 1)] + [
                (
                    month.days + 1 if leap.after is None else leap.after + 0.5,
                    leap.name,
                    leap.weekless,
                    leap.numbered,
                )
                for leap in leaps
                for _ in range(leap.days)
            ]
            number, in_month = month.first_number - 1, 0
            for _, name, weekless, numbered in sorted(days, key=lambda day: day[0]):
                number += numbered
                while starts and starts[0][0] <= (n, number):
                    season = starts.pop(0)[1]
                in_week = None if weekless or month.weekless else (in_year, in_month)
                slots.append(Slot(n, number if numbered else None, name, in_week, season))
                in_year, in_month = in_year + bool(in_week), in_month + bool(in_week)
        return slots

    def _slots(self, counted: int) -> list[Slot]:
        return self._year_of_shape(tuple(rule.has(counted) for rule, _, _ in self._leaps))

    def year(self, year: int) -> tuple[int, list[Slot]]:
        """The number of a year's first day, and all its days."""
        counted = self._counted(year)
        return self._days_before(counted) - self._epoch, self._slots(counted)

    def _find(self, number: int) -> tuple[Date, Slot]:
        since_zero = number + self._epoch
        year = floor(since_zero / self._mean)
        # The mean year is close; widen from there, then halve, so that no leap rule makes this slow.
        low, high = year, year + 1
        while self._days_before(low) > since_zero:
            low, high = low - (high - low) * 2, low
        while self._days_before(high) <= since_zero:
            low, high = high, high + (high - low) * 2
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._days_before(middle) <= since_zero else (low, middle)
        into = since_zero - self._days_before(low)
        slot = self._slots(low)[into]
        shown = low - 1 if low <= 0 and not self.layout.year_zero else low
        return Date(shown, slot.month, slot.day, slot.name, self._weekday(low, slot), into + 1), slot

    def _weekday(self, year: int, slot: Slot) -> int | None:
        month = self.months[slot.month]
        week = self.week_of(month)
        if slot.in_week is None or not week:
            return None
        if month.starts_on or month.week or self.layout.week_restarts:
            return (slot.in_week[1] + (month.starts_on or 1) - 1) % len(week)
        return (self._weekdays_before(year) + slot.in_week[0] + self._week_shift) % len(week)

    def week_of(self, month: Month) -> tuple[str, ...]:
        return month.week or self.layout.week

    def date(self, number: int) -> Date:
        return self._locate(number)[0]

    def season(self, number: int) -> SeasonStart | None:
        seasons = self.layout.seasons
        if not seasons or not seasons[0].lasts:
            return self._locate(number)[1].season
        into = (number - self.layout.season_shift) % sum(season.lasts or 0 for season in seasons)
        for season in seasons:
            if (into := into - (season.lasts or 0)) < 0:
                return season
        return seasons[-1]

    def phases(self, number: int) -> list[tuple[str, int]]:
        """Each moon's name, and its phase as an index into PHASES."""
        return [
            (moon.name, floor((number - moon.shift) / moon.cycle % 1 * 8 + 0.5 + 1e-7) % 8)
            for moon in self.layout.moons
        ]

    def short(self, number: int) -> str:
        """A date without its year."""
        date = self.date(number)
        month = self.months[date.month]
        if self.layout.style == "ordinal":
            return f"{date.day_of_year:03}"
        if date.day is None:
            return date.name or ""
        if month.festival and month.days <= 1 and date.day == month.first_number:
            return self.month_names[date.month]
        return f"{date.day} {self.month_names[date.month]}"

    def write(self, number: int) -> str:
        """A date as it can be typed back."""
        year = str(self.date(number).year).replace("-", "−")
        if self.layout.style == "ordinal":
            return f"{self.short(number)}-{year}"
        return f"{self.short(number)} {year} {self.layout.era or ''}".rstrip()

    def day_name(self, number: int) -> str:
        """The weekday, or the name of a day outside the week, unless the date already says it."""
        date = self.date(number)
        month = self.months[date.month]
        if date.weekday is not None:
            name = self.week_of(month)[date.weekday]
            return name if has_letters(name) else ""
        name = date.name or (self.month_names[date.month] if month.weekless else "")
        return "" if name in self.short(number) else name

    def full(self, number: int) -> str:
        name = self.day_name(number)
        return f"{name}, {self.write(number)}" if name else self.write(number)


_FOLDER = resources.files("bot.rules.calendar") / "presets"
PRESETS = sorted(
    (file.name.removesuffix(".toml") for file in _FOLDER.iterdir()),
    key=lambda name: (name != "gregorian", name != "imperial", name),
)


@cache
def preset(name: str) -> Calendar:
    return Calendar(validate(Layout, parse((_FOLDER / f"{name}.toml").read_bytes())))
