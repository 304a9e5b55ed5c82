"""Exact odds for any climate, from what players can know."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.rules.dice import read_throw
from bot.rules.house import HouseRules
from bot.rules.seasons import Season
from bot.rules.weather.climate import Climate, Kind, faces_of

# Yesterday's weather, today's, and how many more days today's run holds.
State = tuple[str, str, int]
Belief = dict[State, float]
Shares = dict[str, float]


class Seen(NamedTuple):
    """A day as a player saw it."""

    weather: str
    season: Season | None


class Odds(NamedTuple):
    any: float
    none: float
    every: float
    # Days in a row that it is expected to last once it has come; None if it cannot come.
    spell: float | None


class Forecaster:
    """The table as a Markov chain. Where a run stands is inferred from the days seen, never looked up."""

    def __init__(self, climate: Climate, rules: HouseRules) -> None:
        self._climate, self._rethrow = climate, rules.off_table == "rethrow"
        self._die = read_throw(climate.die).chances()
        self._runs = {key: read_throw(climate.run_dice(key)).chances() for key in climate.weather}
        self._rows: dict[tuple[Season | None, str, str], list[tuple[State, float]]] = {}
        self._has_runs = any(run != {1: 1} for run in self._runs.values())

    def _throw(self, season: Season | None, yesterday: str, today: str) -> list[tuple[State, float]]:
        climate, lowest, highest = self._climate, min(self._die), max(self._die)
        totals: dict[int, float] = defaultdict(float)
        for natural, chance in self._die.items():
            total = natural + climate.modifier(season)
            if lowest <= total <= highest or not self._rethrow:
                totals[min(max(total, lowest), highest)] += chance
        whole = sum(totals.values())
        row = self._rows[season, yesterday, today] = [
            ((today if climate.memory == 2 else weather, weather, 0), chance / whole)
            for weather, band in climate.row(season, yesterday, today).results.items()
            if (chance := sum(totals[face] for face in faces_of(band)))
        ]
        return row

    def _with_runs(self, thrown: Belief, into: Belief) -> Belief:
        longer: Shares = defaultdict(float)
        for state, chance in thrown.items():
            longer[state[1]] += chance
            if single := self._runs[state[1]].get(1):
                into[state] += chance * single
        for weather, chance in longer.items():
            for days, share in self._runs[weather].items():
                if days > 1:
                    into[weather, weather, days - 1] += chance * share
        return into

    def _step(self, belief: Belief, season: Season | None) -> Belief:
        thrown: Belief = defaultdict(float)
        held: Belief = defaultdict(float)
        rows = self._rows
        for (yesterday, today, left), chance in belief.items():
            if left:
                held[today, today, left - 1] += chance
                continue
            for state, share in rows.get((season, yesterday, today)) or self._throw(season, yesterday, today):
                thrown[state] += chance * share
        return self._with_runs(thrown, held) if self._has_runs else thrown

    def fresh(self, yesterday: str | None, today: str | None) -> Belief:
        """Tomorrow takes a new throw."""
        return {(self._climate.recall(yesterday), self._climate.recall(today), 0): 1.0}

    def infer(self, before: str | None, days: Sequence[Seen]) -> Belief:
        """What to believe after `days`, all of this table, the first of which took a throw."""
        belief: Belief = {}
        for weather, season in days:
            fits = {state: p for state, p in self._step(belief, season).items() if state[1] == weather}
            # No dice could give this day, so the referee did: take it as the start of a run.
            start = {(self._climate.recall(before), weather, 0): 1.0}
            fits = fits if any(fits.values()) else self._with_runs(start, defaultdict(float))
            whole = sum(fits.values())
            belief, before = {state: chance / whole for state, chance in fits.items()}, weather
        return belief

    def _shares(self, belief: Belief) -> Shares:
        shares = dict.fromkeys(self._climate.weather, 0.0)
        for state, chance in belief.items():
            shares[state[1]] += chance
        return shares

    def forecast(self, belief: Belief, seasons: Iterable[Season | None]) -> list[Shares]:
        """The chance of each weather on each day to come; `seasons` has an entry for each day."""
        days: list[Shares] = []
        for season, spell in groupby(seasons):
            end = len(days) + len(list(spell))
            while len(days) < end:
                before, belief = belief, self._step(belief, season)
                # Once a day changes nothing that a float can hold, the rest of the season is the same.
                settled = all(abs(chance - before.get(state, 0)) < 1e-15 for state, chance in belief.items())
                days += [self._shares(belief)] * (end - len(days) if settled else 1)
        return days

    def _sift(self, belief: Belief, kind: Kind) -> tuple[Belief, Belief]:
        """The part of a belief in which today is `kind`, and the part in which it is not."""
        outcome, share = self._climate.weather[kind.weather], 1.0
        if kind.variant:
            faces = read_throw(outcome.variant_die).chances()
            share = sum(
                faces[face] for face, variant in outcome.variant_on.items() if variant == kind.variant
            )
        hit = {state: chance * share for state, chance in belief.items() if state[1] == kind.weather}
        return hit, {state: left for state, chance in belief.items() if (left := chance - hit.get(state, 0))}

    def odds(self, belief: Belief, kind: Kind, seasons: Sequence[Season | None], days: int) -> Odds:
        """The odds for the next `days`. The next spell is followed for as long as `seasons` goes on."""
        never, always, spell = belief, belief, dict[State, float]()
        none = every = begun = spell_days = 0.0
        for day, season in enumerate(seasons, 1):
            first, never = self._sift(self._step(never, season), kind)
            spell, _ = self._sift(self._step(spell, season), kind)
            if day <= max(days, len(seasons) // 2):
                begun += sum(first.values())
                spell = {state: spell.get(state, 0) + first.get(state, 0) for state in spell | first}
            spell_days += sum(spell.values())
            if day <= days:
                always, _ = self._sift(self._step(always, season), kind)
                none, every = sum(never.values()), sum(always.values())
            elif sum(never.values()) + sum(spell.values()) < 1e-12:
                break
        return Odds(1 - none if begun else 0.0, none, every, spell_days / begun if begun else None)

    def long_run(self, season: Season | None) -> Shares:
        """The share of each weather if this season never ended."""
        belief = self.fresh(None, None)
        for _ in range(1000):
            # Half a step at a time settles a table that would otherwise go round in a cycle.
            after = self._step(belief, season)
            before, belief = belief, {s: (belief.get(s, 0) + after.get(s, 0)) / 2 for s in belief | after}
            if sum(abs(chance - before.get(state, 0)) for state, chance in belief.items()) < 1e-9:
                break
        return self._shares(belief)
