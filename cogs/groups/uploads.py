"""Fetching the files that people attach to a command or a form."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import discord

from bot.outages.reachability import DELIVERY_FAILURES
from bot.refusals import Refusal
from bot.words.text import say
from cogs.common.replies import Interaction
from cogs.groups.words import reading
from cogs.groups.words.marks import bad_bundle
from engines.groups.errors import BadTable, check_size
from engines.groups.reading.reader import text_of
from engines.groups.teaching.bundles import MOST_BYTES, BadBundle, BundleProblem


class Upload(NamedTuple):
    name: str
    size: int
    url: str


def attached(file: discord.Attachment) -> Upload:
    """Discord strips accents and spaces from a file's name, and keeps the original as its title."""
    return Upload(file.title or file.filename, file.size, file.url)


def in_form(interaction: Interaction) -> list[Upload]:
    data: Mapping[str, Any] = interaction.data or {}
    return list(map(_upload, data.get("resolved", {}).get("attachments", {}).values()))


async def fetch_text(interaction: Interaction, file: discord.Attachment) -> str:
    try:
        check_size(file.size)
        return text_of(await _fetch(interaction, attached(file)))
    except BadTable as error:
        raise Refusal(reading.refusal(error)) from error


async def fetch_all(interaction: Interaction, uploads: Sequence[Upload]) -> list[tuple[str, bytes]]:
    if sum(upload.size for upload in uploads) > MOST_BYTES:
        raise Refusal(bad_bundle(BadBundle(BundleProblem.TOO_LARGE)))
    return [(upload.name, await _fetch(interaction, upload)) for upload in uploads]


def _upload(attachment: Mapping[str, Any]) -> Upload:
    name = attachment.get("title") or attachment["filename"]
    return Upload(name, attachment["size"], attachment["url"])


async def _fetch(interaction: Interaction, upload: Upload) -> bytes:
    try:
        return await interaction.client.http.get_from_cdn(upload.url)
    except DELIVERY_FAILURES as error:
        raise Refusal(say("I could not fetch that file from Discord. Attach it again.")) from error
