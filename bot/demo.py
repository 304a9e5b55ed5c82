"""`stormcrow demo`: the real cogs and a real SQLite file, in a simulated Discord on loopback."""

import asyncio
import logging
import tempfile
from contextlib import suppress
from pathlib import Path

import discord
import simcord

from bot.client import create_bot
from bot.host import until_stopped
from bot.settings import Settings

# The simulated clock starts at midnight.
POST_AT, HEAD_START = "00:01", 15

GUIDE = """
Open {url}

A campaign is under way, and its daily post arrives in 45 seconds.
Type a command (pasting one sends plain text), press Enter to pick it, then click the send arrow.

  /weather next       pass a day, or press Next day
  /traveller storm    run a storm, one button a round
  /calendar month     the month as a picture
  /help               the rest

"Viewing as" switches between the referee and a player. Ctrl+C stops the demo, and nothing is kept.
"""


async def _set_the_table(
    channel: simcord.ChannelHandle, referee: simcord.MemberActor, player: simcord.MemberActor
) -> None:
    await referee.slash(
        channel, "campaign start", name="The Long Road", date="10 November 2025", pollution=True
    )
    await referee.slash(channel, "party add", name="Scout", stats="797A86 ST 10 DX 12 HT 11 Swimming 12 BT 6")
    await player.slash(channel, "party add", name="Medic", stats="6879B7 ST 9 DX 11 HT 12 Swimming 11 BT 5")
    await referee.slash(channel, "daily on", time=POST_AT, timezone="UTC")
    await referee.slash(channel, "weather next", days=4)


async def _keep_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """The simulated clock stands still, and the page does not notice a message that no click caused."""
    seen = 0
    while True:
        await asyncio.sleep(1)
        # This is raised while a click is being served; the next second will do.
        with suppress(simcord.SetupError):
            await env.advance_time(1)
            posts = sum(
                sent.method == "POST" and sent.path.startswith("/channels/") for sent in env.http_requests
            )
            if posts != seen:
                await preview.refresh()
                seen = posts


async def _serve(database: Path, port: int | None) -> None:
    bot = create_bot(Settings(_env_file=None, database=database, tick_seconds=6, shards=1))
    try:
        async with simcord.run(bot, check_errors=False) as env:
            env.backend.bot_user.name = "Stormcrow"
            guild = env.create_guild("Stormcrow demo")
            channel = guild.create_text_channel("the-long-road")
            referee, player = (guild.add_member(env.create_user(name)) for name in ("referee", "player"))
            await _set_the_table(channel, referee, player)
            await env.advance_time(HEAD_START)
            async with env.preview(
                channel, viewers=[referee, player], layout="channel", port=port
            ) as preview:
                print(GUIDE.format(url=preview.url), flush=True)
                clock = asyncio.create_task(_keep_time(env, preview))
                try:
                    await preview.wait_closed()
                finally:
                    clock.cancel()
    finally:
        await bot.store.close()


def run(port: int | None) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.basicConfig(level=logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="stormcrow-demo-") as folder:
        asyncio.run(until_stopped(_serve(Path(folder) / "demo.db", port)))
