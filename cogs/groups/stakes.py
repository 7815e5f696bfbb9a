"""The tutor's part of the fair-play check: finds open puzzles that an answer would help with."""

from collections.abc import Sequence
from functools import partial

from bot.words.text import say
from bot.workers.process_lanes import ProcessLane
from cogs.common.fair_play import Stake, may_judge
from cogs.common.replies import Interaction, server_of
from cogs.groups.pages import Page
from cogs.groups.stored import StoredTables
from cogs.groups.tutor.puzzles import given_away
from engines.groups.export import as_text
from engines.groups.table import GroupTable
from storage.store import Store
from storage.tables import group_tables

KIND = "group"

_COST_OF_HELP = say(
    "That helps with a `/group puzzle` that you have not solved. If you go on, you will not be "
    "counted among its solvers."
)


async def may_show(interaction: Interaction, page: Page, again: str) -> bool:
    label = say("Show it anyway")
    return not page.judged or await may_judge(interaction, KIND, page.judged, label, again)


async def puzzles_at_stake(
    interaction: Interaction,
    tables: Sequence[GroupTable],
    store: Store,
    stored: StoredTables,
    lane: ProcessLane,
) -> list[Stake]:
    asker = interaction.user.id, server_of(interaction)
    copies = [as_text(table.labels, table.cells) for table in tables]
    puzzles = await store.read(group_tables.open_puzzles, *asker, copies)
    helped = await lane.run(given_away, tables, puzzles) if puzzles else []
    return [
        Stake(
            f"puzzle {puzzle_id}",
            _COST_OF_HELP,
            partial(stored.note_solver, interaction, puzzle_id, solved=False),
        )
        for puzzle_id in helped
    ]
