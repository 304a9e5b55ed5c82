"""Runs a module's `main(["run"])` with discord.py pointed at the loopback server, and its clock at a file."""

import importlib
import sys
from datetime import UTC, datetime
from pathlib import Path

import discord
import yarl

module, url, *clock = sys.argv[1:]
discord.http.Route.BASE = url
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/ws".replace("http", "ws"))
if clock:
    discord.utils.utcnow = lambda: datetime.fromtimestamp(int(Path(clock[0]).read_text()), UTC)
sys.exit(importlib.import_module(module).main(["run"]))
