"""A calendar that came from a file, and the account of it that the user gets."""

from typing import NamedTuple

from bot.rules.calendar.reckoning import Calendar
from bot.rules.words import listing, plural


class Event(NamedTuple):
    day: int
    text: str
    yearly: bool = False
    secret: bool = False


class Imported(NamedTuple):
    source: str
    calendar: Calendar
    today: int
    events: list[Event]
    left_out: list[str]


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
