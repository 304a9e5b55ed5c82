"""Cards about a campaign as a whole: its settings, its schedule, its party."""

from collections.abc import Sequence

from bot.campaign.clock import name_weekdays
from bot.campaign.daily import Status
from bot.campaign.report import Report
from bot.campaign.table import Campaign
from bot.rules.character import Character, Place
from bot.rules.units import number
from bot.rules.words import clip, plural
from bot.ui.card import DANGER, Card, button, dotted, paragraphs, plain
from bot.ui.day_cards import air_name, days_before, sky_name

PLACE_NAMES: dict[Place, str] = {
    "exposed": "exposed",
    "prone": "keeping still",
    "flying": "flying",
    "vehicle": "in a vehicle",
    "sheltered": "sheltered",
    "underground": "underground",
}
PLACE_ICONS: dict[Place, str] = {
    "exposed": "🚶",
    "prone": "🧎",
    "flying": "🪂",
    "vehicle": "🚙",
    "sheltered": "🏠",
    "underground": "🕳️",
}


def _next_post(status: Status) -> str:
    schedule = status.schedule
    if not schedule or not schedule.due:
        return "none, since the daily post is off. A referee starts it with `/daily on`"
    if schedule.paused:
        return f"**paused**. {schedule.paused} When that is mended, use `/daily on`"
    held = ". No day passes by itself while a scene is running" if status.held else ""
    elsewhere = schedule.channel_id != status.campaign.row.channel_id
    return f"<t:{schedule.due}:f>{f' in <#{schedule.channel_id}>' * elsewhere}{held}"


def settings_lines(campaign: Campaign) -> list[str]:
    game = campaign.game
    switches = {
        "city": game.urban,
        "pollution": game.pollution,
        "southern hemisphere": game.hemisphere == "south",
        f"season fixed at {game.season}": game.season,
        f"{game.units} units": game.units != "rules",
        "open dice": game.open_dice,
        "players may pass the day": game.players_roll,
    }
    rules = [f"`{rule}` is `{value}`" for rule, value in game.rules.changed().items()]
    return [
        f"**Climate** {plain(game.climate)}",
        f"**Calendar** {plain(campaign.calendar.name)}",
        f"**World** {plain(game.world.name)}" if game.world.name else "",
        f"**Settings** {', '.join(name for name, on in switches.items() if on) or 'all as usual'}",
        f"**House rules** {', '.join(rules)}" if rules else "",
        f"**Referees** {', '.join(f'<@{referee}>' for referee in campaign.row.referees)}",
    ]


def campaign_card(report: Report, status: Status) -> Card:
    campaign, day = report.campaign, report.day
    today = dotted(f"**{plain(campaign.full_date(day.number))}**", plain(campaign.season_name(day.number)))
    return Card(
        title=plain(campaign.game.name),
        text=paragraphs(
            [today, f"Today: {sky_name(day.sky)}", days_before(report), air_name(day.air) if day.air else ""],
            [*settings_lines(campaign), f"**Next post** {_next_post(status)}."],
        ),
        footer=f"Day {day.number:,} of the campaign",
    )


def settings_card(campaign: Campaign) -> Card:
    return Card(f"⚙️ {plain(campaign.game.name)}", paragraphs(settings_lines(campaign)))


def schedule_card(status: Status) -> Card:
    schedule, lines = status.schedule, []
    if schedule:
        everyone = schedule.role_id == status.campaign.row.guild_id
        lines = [
            f"At **{schedule.at:%H:%M}** in **{plain(schedule.zone)}**, {name_weekdays(schedule.weekdays)}.",
            f"Each post passes {plural(schedule.advance, 'day')}."
            if schedule.advance
            else "Each post repeats today.",
            "It is sent only when something changes." * schedule.only_changes,
            f"It mentions {'everyone' if everyone else f'<@&{schedule.role_id}>'}."
            if schedule.role_id
            else "",
            "A post is waiting to be delivered." * status.waiting,
        ]
    return Card(
        "⏰ Daily post", paragraphs(f"Next post: {_next_post(status)}.", lines), status.campaign.game.name
    )


def confirmation(question: str, label: str, *address: object) -> Card:
    return Card(text=question, rows=[[button(label, *address, style=DANGER), button("Keep it", "cancel")]])


def name_of(name: str, longest: int = 60) -> str:
    return f"**{plain(clip(name, longest))}**"


def _numbers_and_gear(who: Character) -> str:
    units = {"Weight": " kg", "Vehicle": " t"}
    stats = ", ".join(f"{name} {number(value)}{units.get(name, '')}" for name, value in who.stats.items())
    return dotted(stats, plain(", ".join(who.gear)))


def character_card(who: Character, what: str) -> Card:
    player = f"Played by <@{who.player}>" if who.player else ""
    numbers = _numbers_and_gear(who) or "No numbers yet: hazards will name the rolls to make."
    return Card(
        f"{PLACE_ICONS[who.place]} {plain(who.name)} {what}",
        paragraphs([numbers, dotted(PLACE_NAMES[who.place].capitalize(), player)]),
    )


def party_card(party: Sequence[Character]) -> Card:
    share = 4000 // max(len(party), 1)
    heads = [
        dotted(
            f"{PLACE_ICONS[who.place]} {name_of(who.name, share // 5)}",
            PLACE_NAMES[who.place],
            f"<@{who.player}>" if who.player else "",
        )
        for who in party
    ]
    lines = [
        f"{head}\n{clip(_numbers_and_gear(who), share - len(head) - 2)}".strip()
        for head, who in zip(heads, party, strict=True)
    ]
    return Card("The party", paragraphs(lines) or "Nobody yet. Join with `/party add`.")
