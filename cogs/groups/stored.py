"""Stores the tables that buttons refer to, and checks who may open each."""

from collections.abc import Callable
from dataclasses import replace

from bot.refusals import Refusal
from bot.words.text import say
from cogs.common.replies import Interaction, server_of
from storage.store import Store
from storage.tables import group_tables
from storage.tables.group_tables import Submission


class StoredTables:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock

    async def keep(self, interaction: Interaction, submission: Submission) -> int:
        """Store a table and return its id, which is valid only on messages sent from now on."""
        stamped = replace(submission, interaction_id=interaction.id)
        return await self._store.write(group_tables.submit, stamped, self._clock())

    async def find(self, interaction: Interaction, table_id: int) -> Submission:
        """Someone else's private table is refused as if it were gone, to hide that it exists."""
        found = await self._store.read(group_tables.find, table_id, server_of(interaction))
        is_open = found and (found.was_posted or found.user_id == interaction.user.id)
        if found and is_open and not _is_newer_than_message(found, interaction):
            return found
        raise Refusal(
            say(
                "I no longer have that table: they are kept for a week at most. "
                "Send it again with `/group complete`."
            )
        )

    async def rewrite(self, table_id: int, text: str) -> None:
        await self._store.write(group_tables.rewrite, table_id, text)

    async def erase_expired(self) -> None:
        await self._store.write(group_tables.erase_expired, self._clock())


def _is_newer_than_message(table: Submission, interaction: Interaction) -> bool:
    """Whether the table was stored after the clicked message was sent.

    That happens when a database is lost and its ids are used again. Discord's ids grow with time.
    """
    return interaction.message is not None and interaction.message.id < table.interaction_id
