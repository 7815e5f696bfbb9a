"""The files that people attach to a command or a form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import discord

from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import Refusal
from bot.words.text import code_page_note, say
from cogs.common.looks import language_code
from cogs.common.replies import Interaction, tell
from engines.text import code_page_of


class Upload(NamedTuple):
    name: str
    size: int
    url: str


def attached(file: discord.Attachment) -> Upload:
    """Discord strips accents and spaces from a file's name, and keeps the original as its title."""
    return Upload(file.title or file.filename, file.size, file.url)


def in_form(interaction: Interaction) -> list[Upload]:
    data: Mapping[str, Any] = interaction.data or {}
    files = data.get("resolved", {}).get("attachments", {}).values()
    return [Upload(one.get("title") or one["filename"], one["size"], one["url"]) for one in files]


async def fetch(interaction: Interaction, url: str) -> bytes:
    try:
        return await interaction.client.http.get_from_cdn(url)
    except DELIVERY_FAILURES as error:
        raise Refusal(say("I could not fetch that file from Discord. Attach it again.")) from error


def own_code_page(interaction: Interaction) -> str:
    return code_page_of(language_code(interaction))


async def tell_code_page(interaction: Interaction, code_page: str | None) -> None:
    """Call this after the reply, to say which code page was assumed for a file, if any was."""
    if code_page:
        await tell(interaction, code_page_note(code_page))
