"""Fetches attached tables, within the tutor's limits on size."""

from collections.abc import Sequence

import discord

from bot.refusals import Refusal
from cogs.common.attachments import Upload, fetch, own_code_page
from cogs.common.replies import Interaction
from cogs.groups.words import reading
from cogs.groups.words.marks import bad_bundle
from engines.groups.errors import BadTable, check_size
from engines.groups.reading.reader import text_of
from engines.groups.teaching.bundles import MOST_BYTES, BadBundle, BundleProblem
from engines.text import Decoded


async def fetch_text(interaction: Interaction, file: discord.Attachment) -> Decoded:
    try:
        check_size(file.size)
        return text_of(await fetch(interaction, file.url), own_code_page(interaction))
    except BadTable as error:
        raise Refusal(reading.refusal(error)) from error


async def fetch_all(interaction: Interaction, uploads: Sequence[Upload]) -> list[tuple[str, bytes]]:
    if sum(upload.size for upload in uploads) > MOST_BYTES:
        raise Refusal(bad_bundle(BadBundle(BundleProblem.TOO_LARGE)))
    return [(upload.name, await fetch(interaction, upload.url)) for upload in uploads]
