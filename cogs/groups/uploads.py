"""Fetches attached tables, within the tutor's limits on size."""

from collections.abc import Sequence

import discord

from bot.refusals import Refusal
from cogs.common.attachments import Upload, fetch, own_code_page
from cogs.common.replies import Interaction
from cogs.groups.jobs import TutorJobs
from cogs.groups.words import reading
from engines.groups.documents import text_of
from engines.groups.errors import BadTable, TableProblem
from engines.groups.table import MAX_BYTES
from engines.groups.teaching.bundles import MOST_BYTES
from engines.text import Decoded


async def fetch_text(
    interaction: Interaction, file: discord.Attachment, jobs: TutorJobs
) -> Decoded:
    # A photo is over a table's limit, but it is fetched so that the refusal can name its format.
    if file.size > MOST_BYTES:
        raise Refusal(reading.refusal(BadTable(TableProblem.TOO_LARGE)))
    data = await fetch(interaction, file.url)
    return await jobs.run(text_of, data[: MAX_BYTES + 1], own_code_page(interaction))


async def fetch_all(interaction: Interaction, uploads: Sequence[Upload]) -> list[tuple[str, bytes]]:
    if sum(upload.size for upload in uploads) > MOST_BYTES:
        raise Refusal(reading.refusal(BadTable(TableProblem.PAPERS_TOO_LARGE)))
    return [(upload.name, await fetch(interaction, upload.url)) for upload in uploads]
