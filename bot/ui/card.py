"""A message, as plain data that always fits Discord's limits."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from bot.rules.words import clip

SEVERITY_COLOURS = (0x56B4E9, 0xF0E442, 0xE69F00, 0xD55E00)
NEUTRAL, SECRET = 0x8892A0, 0x9B6BD3
PRIMARY, SECONDARY, DANGER = 1, 2, 4

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^-")
_MASS_MENTION = re.compile(r"@(?=everyone|here)")


def unpinged(text: str) -> str:
    return _MASS_MENTION.sub("@\u200b", text)


def plain(text: str) -> str:
    """A user's text, so that Discord shows it as typed."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text).replace("<@", "<@\u200b")


Control = dict[str, Any]


def button(label: str, *address: object, style: int = SECONDARY) -> Control:
    """`address` is a route and the ids that it needs, so a press works after a restart."""
    return {"type": 2, "style": style, "label": label, "custom_id": ":".join(map(str, address))}


def select(prompt: str, options: Iterable[tuple[str, str]], *address: object, most: int = 1) -> Control:
    """Each option is a label and a value."""
    listed = [{"label": clip(label, 100), "value": value} for label, value in options][:25]
    return {
        "type": 3,
        "custom_id": ":".join(map(str, address)),
        "placeholder": prompt,
        "options": listed,
        "min_values": 1,
        "max_values": min(most, len(listed)),
    }


class _Controls(discord.ui.View):
    """Presses are routed by their ids, so discord.py need neither build items for these nor remember them."""

    def __init__(self, rows: Sequence[Sequence[Control]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": list(row)} for row in self._rows if row]


class Attachment(NamedTuple):
    name: str
    content: bytes
    alt: str | None = None


@dataclass(slots=True)
class Card:
    """With no title it is a plain message, and otherwise an embed."""

    title: str = ""
    text: str = ""
    footer: str = ""
    colour: int = NEUTRAL
    rows: Sequence[Sequence[Control]] = ()
    files: Sequence[Attachment] = ()

    def embed(self) -> discord.Embed:
        # A phone must not part a figure from its per cent sign, and some clients drop an empty line.
        text = unpinged(self.text).replace(" %", "\xa0%").replace("\n\n", "\n\u200b\n")
        embed = discord.Embed(
            title=clip(unpinged(self.title), 256), description=clip(text, 4096), colour=self.colour
        )
        if self.footer:
            embed.set_footer(text=clip(unpinged(self.footer), 1600))
        for file in self.files:
            if file.alt:
                embed.set_image(url=f"attachment://{file.name}")
        return embed

    def message(self) -> dict[str, Any]:
        """Arguments for sending it."""
        parts: dict[str, Any] = (
            {"embed": self.embed()} if self.title else {"content": clip(unpinged(self.text), 2000)}
        )
        if self.rows:
            parts["view"] = _Controls(self.rows)
        if self.files:
            parts["files"] = [
                discord.File(
                    io.BytesIO(file.content), file.name, description=file.alt and clip(file.alt, 1024)
                )
                for file in self.files
            ]
        return parts

    def edit(self) -> dict[str, Any]:
        """Arguments for putting it in another card's place."""
        parts = {"content": None, "embed": None, "view": None} | self.message()
        if self.files:
            parts["attachments"] = parts.pop("files")
        return parts


def paragraphs(*blocks: str | Iterable[str]) -> str:
    """Each block is a line or some lines; empty ones vanish."""
    joined = (block if isinstance(block, str) else "\n".join(filter(None, block)) for block in blocks)
    return "\n\n".join(filter(None, joined))


def small_print(lines: Iterable[str]) -> str:
    """For a footer, where some clients run the lines together."""
    return ";\n".join(filter(None, lines))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def as_many_as_fit(lines: Sequence[str], room: int) -> list[str]:
    for count, line in enumerate(lines):
        if (room := room - len(line) - 1) < 0:
            return [*lines[:count], f"… and {len(lines) - count:,} more"]
    return list(lines)
