"""Stores the tables that buttons refer to, and checks who may open each."""

from dataclasses import replace

from bot.refusals import Refusal
from bot.words.text import say
from cogs.common.replies import Interaction, server_of
from engines.groups.options import Labels
from storage.tables import group_tables
from storage.tables.group_tables import Purpose, Submission


def submission(
    interaction: Interaction,
    text: str,
    labels: Labels = Labels.AUTO,
    *,
    hint: bool = False,
    private: bool = False,
) -> Submission:
    return Submission(server_of(interaction), interaction.user.id, text, labels, hint, private)


async def keep(interaction: Interaction, table: Submission, kind: Purpose) -> int:
    """Store a table and return its id, which is valid only on messages sent from now on."""
    bot, stamped = interaction.client, replace(table, kind=kind, interaction_id=interaction.id)
    return await bot.store.write(group_tables.submit, stamped, bot.clock())


async def find(interaction: Interaction, table_id: int) -> Submission:
    """Someone else's private table is refused as if it were gone, to hide that it exists."""
    found = await interaction.client.store.read(group_tables.find, table_id, server_of(interaction))
    is_open = found and (found.was_posted or found.user_id == interaction.user.id)
    # If a database is lost its ids are used again, so no message may open a table newer than it.
    is_newer = found and interaction.message and interaction.message.id < found.interaction_id
    if found and is_open and not is_newer:
        return found
    raise Refusal(
        say(
            "I no longer have that table: they are kept for a week at most. "
            "Send it again with `/group complete`."
        )
    )
