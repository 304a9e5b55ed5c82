"""Telling calendar files apart, and saying what one holds."""

from typing import Any

from bot.rules.calendar.donjon import from_donjon
from bot.rules.calendar.fantasy_calendar import from_fantasy_calendar
from bot.rules.calendar.foreign import Imported as Imported
from bot.rules.calendar.layout import Layout
from bot.rules.calendar.reckoning import Calendar
from bot.rules.calendar.simple_calendar import from_simple_calendar
from bot.rules.calendar.typed_dates import read_date
from bot.rules.files import keys_of, validate
from bot.rules.refusal import Refusal
from bot.rules.words import listing, plural


def _from_stormcrow(data: dict[str, Any]) -> Imported:
    ignored = set[str]()
    calendar = Calendar(validate(Layout, data, ignored))
    today = read_date(calendar, calendar.layout.today or "today", calendar.year(1)[0])
    return Imported(
        "Stormcrow", calendar, today, [], [f"Unknown keys: {listing(sorted(ignored))}"] if ignored else []
    )


def _from_version_1(data: dict[str, Any]) -> Imported:
    raise Refusal("That is a Simple Calendar version 1 export. Open it in version 2, and export it again.")


_READERS = {
    "dynamicdata": from_fantasy_calendar,
    "yearlen": from_donjon,
    "calendars": from_simple_calendar,
    "calendar": from_simple_calendar,
    "monthsettings": _from_version_1,
    "months": _from_stormcrow,
}


def is_calendar(data: dict[str, Any]) -> bool:
    return bool(keys_of(data) & _READERS.keys())


def import_calendar(data: dict[str, Any]) -> Imported:
    keys = keys_of(data)
    for key, read in _READERS.items():
        if key in keys:
            return read(data)
    raise Refusal(
        "That is no calendar that I know. I read donjon, Fantasy-Calendar, Simple Calendar and my own format."
    )


def understood(imported: Imported) -> list[str]:
    calendar, layout = imported.calendar, imported.calendar.layout
    festivals = sum(month.festival for month in layout.months)
    leaps = sum(leap.years.cycle > 1 for month in layout.months for leap in month.leap_days)
    yearly = sum(event.yearly for event in imported.events)
    secret = sum(event.secret for event in imported.events)
    days = len(calendar.year(calendar.date(imported.today).year)[1])
    return [
        f"Today is {listing([calendar.full(imported.today)])}, day {imported.today:,} of the calendar",
        f"{plural(days, 'day')} this year: {plural(len(layout.months) - festivals, 'month')}, "
        f"{plural(festivals, 'festival')}, {plural(leaps, 'leap rule')}",
        f"A week of {plural(len(layout.week), 'day')}" if layout.week else "No week",
        f"Seasons: {listing(season.name for season in layout.seasons) or 'none'}",
        f"Moons: {listing(moon.name for moon in layout.moons) or 'none'}",
        f"{plural(len(imported.events), 'note')}: {yearly} yearly, {secret} secret",
    ]
