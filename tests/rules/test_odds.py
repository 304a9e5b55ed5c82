from collections import Counter

import icepool
import pytest

from bot.rules.dice import Dice
from bot.rules.house import HouseRules
from bot.rules.seasons import SEASONS
from bot.rules.weather.climate import BUILT_IN, Kind, built_in
from bot.rules.weather.odds import Forecaster, Seen
from bot.rules.weather.sky import throw_weather
from tests.rules.test_weather import NAMES, SNOW
from tests.scripted import RULES

SNOW_ODDS = Forecaster(built_in("snow"), RULES)


@pytest.mark.parametrize(
    ("start", "expected"), [("clear", [10, 70, 20, 26, 59, 15]), ("blizzard", [10, 40, 50, 16, 45, 39])]
)
def test_the_authors_two_day_odds(start, expected):
    days = SNOW_ODDS.forecast(SNOW_ODDS.fresh(start, start), [None, None])
    assert [100 * chance for day in days for chance in day.values()] == pytest.approx(expected)


def test_staying_stuck_and_the_long_run():
    stuck = SNOW_ODDS.odds(SNOW_ODDS.fresh("blizzard", "blizzard"), Kind("blizzard"), [None] * 732, 3)
    assert stuck.every == pytest.approx(0.125) and stuck.any + stuck.none == pytest.approx(1)
    assert stuck.none == pytest.approx(0.1 * (0.3 * 0.8 + 0.5 * 0.9) + 0.4 * (0.2 * 0.9 + 0.5 * 0.7))
    assert [round(100 * share, 1) for share in SNOW_ODDS.long_run(None).values()] == [15.9, 54.5, 29.6]


def test_a_month_of_snow_agrees_with_icepool():
    state = icepool.Die(["cc"])
    for day in SNOW_ODDS.forecast(SNOW_ODDS.fresh(None, None), [None] * 30):
        state = state.map(lambda days: icepool.Die([days[1] + letter for letter in SNOW[days]]), star=False)
        today = state.map(lambda days: days[1], star=False)
        assert day == pytest.approx(
            {name: float(today.probability(letter)) for letter, name in NAMES.items()}
        )


@pytest.mark.parametrize(
    ("name", "off_table"), [*((name, "hold") for name in BUILT_IN), ("cyberpunk-dry", "rethrow")]
)
def test_the_forecast_agrees_with_a_long_simulation(name, off_table):
    climate, rules, dice, trials = built_in(name), HouseRules(off_table=off_table), Dice(name), 2500
    seasons, seen = [season for season in SEASONS for _ in range(3)], Counter()
    for _ in range(trials):
        before, left = (None, None), 0
        for day, season in enumerate(seasons):
            if not left:
                weather = throw_weather(climate, season, before, dice, rules).kind.weather
                left = dice.roll(climate.run_dice(weather)).total
            before, left = (before[1], weather), left - 1
            seen[day, weather] += 1
    forecaster = Forecaster(climate, rules)
    for day, shares in enumerate(forecaster.forecast(forecaster.fresh(None, None), seasons)):
        for weather, chance in shares.items():
            assert abs(seen[day, weather] / trials - chance) <= 4.5 * (chance * (1 - chance) / trials) ** 0.5


def test_a_runs_length_is_inferred_from_the_days_seen():
    forecaster = Forecaster(built_in("cyberpunk-temperate"), RULES)

    def stays(days):
        belief = forecaster.infer("storm", [Seen("cyclone", "spring")] * days)
        return forecaster.forecast(belief, ["spring"])[0]["cyclone"]

    assert stays(1) == pytest.approx(5 / 6 + 0.05 / 6)
    # Either the first run goes on (5/6), or it ended and a second cyclone was thrown (1/6 × 5 %).
    ends = (1 / 6 + 0.05 / 36) / (5 / 6 + 0.05 / 6)
    assert stays(2) == pytest.approx(1 - ends * 0.95)


def test_an_impossible_history_still_has_a_forecast():
    forecaster = Forecaster(built_in("cyberpunk-arctic"), RULES)
    belief = forecaster.infer(None, [Seen("blizzard", "summer")] * 20)
    assert sum(forecaster.forecast(belief, ["summer"])[0].values()) == pytest.approx(1)


def test_a_season_with_no_blizzards_gives_them_no_chance():
    forecaster = Forecaster(built_in("temperate"), RULES)
    belief = forecaster.fresh("blizzard", "blizzard")
    assert {day["blizzard"] for day in forecaster.forecast(belief, ["summer"] * 9)} == {0}
    assert forecaster.odds(belief, Kind("blizzard"), ["summer"] * 20, 7) == (0, pytest.approx(1), 0, None)


def test_the_odds_of_a_variant_and_the_length_of_a_spell():
    forecaster = Forecaster(built_in("cyberpunk-temperate"), RULES)
    start, spring = forecaster.fresh(None, None), ["spring"] * 732
    assert forecaster.odds(start, Kind("dreary", "rain"), spring, 1).any == pytest.approx(0.3)
    # Runs average 3.5 days, and another dreary one follows 60 % of the time.
    assert forecaster.odds(start, Kind("dreary"), spring, 1).spell == pytest.approx(3.5 / 0.4)
