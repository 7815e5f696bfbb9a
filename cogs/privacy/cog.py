"""`/forget-me`: a person's data, first as a file and then erased."""

import gzip
import json
from datetime import timedelta

from discord import app_commands

from bot.client import Parlour
from bot.screens.screen import (
    Accent,
    Block,
    Button,
    ButtonStyle,
    Download,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import heading, joined, lines, say, small
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, acknowledge, defer, may_attach, reply, update
from cogs.privacy.erasure import Eraser
from cogs.tournaments.final import own_results
from storage.errors import CannotSave
from storage.store import Store
from storage.tables import privacy, tournaments

_OFFER_LASTS = timedelta(minutes=15)
_OFFER = lines(
    heading(say("Forget you?")),
    say(
        "This erases your id, name and settings from every game, rating and leaderboard, in every "
        "server. You leave your live games, which in a game for two is to resign. **It cannot be "
        "undone.**"
    ),
    small(say("Your opponents keep their records. Old Discord messages are not changed.")),
)
_OUT_OF_DATE = say("Nothing was erased: that copy of your data was out of date. Here is a new one.")
_DONE = say("Done: Parlour has forgotten you.")
_NEARLY_DONE = say(
    "Your data is erased from the database. The host is making a backup just now, so a trace stays "
    "in the database's log until that ends. It is then wiped by itself."
)
_INTERRUPTED = say(
    "The database failed before all of your data was erased. The rest will be erased by itself as "
    "soon as the database is back."
)
_WELCOME_BACK = say("You are welcome back as a newcomer at any time.")


async def _export(store: Store, user_id: int) -> privacy.Export:
    """A tournament's points are in no row, so they are worked out and added."""
    data = await privacy.export_person(store, user_id)
    data["tournaments"] = []
    for tournament_id in sorted(await store.read(tournaments.entered_by, user_id)):
        tournament = await store.read(tournaments.load, tournament_id)
        if tournament and (entrant := tournament.entrant(user_id)):
            data["tournaments"].append(own_results(tournament, entrant))
    return data


def _data_file(data: privacy.Export, limit: int) -> Download:
    # A row to a line. With `indent`, json takes seconds over a long history, and slows every move.
    encode = json.JSONEncoder(ensure_ascii=False).encode
    tables = (
        f"{encode(table)}: [" + ",".join(f"\n  {encode(row)}" for row in rows) + "]"
        for table, rows in data.items()
    )
    content = ("{\n" + ",\n".join(tables) + "\n}\n").encode()
    if len(content) <= limit:
        return Download("parlour-data.json", content)
    return Download("parlour-data.json.gz", gzip.compress(content, compresslevel=6))


class Privacy(Feature):
    prefix = "forget"

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._eraser = Eraser(bot.store, bot.sessions)
        # The last run may have ended before it could scrub the log.
        self._log_holds_erased_rows = True

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self._finish_interrupted)
        self.bot.housekeeping.add(self._scrub_log)

    async def _finish_interrupted(self) -> None:
        for user_id in await self.bot.store.read(privacy.unfinished_erasures):
            await self._finish(user_id)

    async def _finish(self, user_id: int) -> bool:
        """Finish an erasure. Returns False if a running backup keeps its rows in the log."""
        await self._eraser.finish(user_id)
        self.bot.people.forget(user_id)
        scrubbed = await self.bot.store.scrub_log()
        self._log_holds_erased_rows |= not scrubbed
        return scrubbed

    async def _scrub_log(self) -> None:
        if self._log_holds_erased_rows:
            self._log_holds_erased_rows = not await self.bot.store.scrub_log()

    @app_commands.command(name="forget-me", description="Download your data, and have it erased")
    @answered
    async def forget_me(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        await reply(interaction, await self._offer(interaction))

    async def _offer(self, interaction: Interaction, *first: Block) -> Screen:
        self.bot.heavy_work.spend(interaction.user.id)
        copy: tuple[Block, ...] = (
            say(
                "I may not attach files here. For a copy of your data, ask me in a direct message."
            ),
        )
        if may_attach(interaction):
            data = await _export(self.bot.store, interaction.user.id)
            file = await self.bot.workers.quick.run(_data_file, data, interaction.filesize_limit)
            copy = (say("First, here is all that Parlour holds about you:"), file)
        buttons = row(
            Button(say("Erase my data"), component_id("forget", "erase"), ButtonStyle.danger),
            Button(say("Keep it"), component_id("forget", "keep")),
        )
        return screen(*first, _OFFER, *copy, buttons, accent=Accent.WRONG)

    @on_click("erase")
    async def _erase(self, interaction: Interaction) -> None:
        assert interaction.message is not None
        offered_at = interaction.message.created_at
        if interaction.created_at - offered_at > _OFFER_LASTS:
            # What they have played since would be erased with no copy of it.
            await defer(interaction, private=True)
            return await reply(interaction, await self._offer(interaction, _OUT_OF_DATE))
        await acknowledge(interaction)
        await self.bot.store.write(privacy.begin_erasure, interaction.user.id)
        try:
            scrubbed = await self._finish(interaction.user.id)
        except CannotSave as error:
            self.bot.outages.report_disk(error)
            return await update(interaction, screen(_INTERRUPTED, accent=Accent.OVER))
        words = joined(" ", [_DONE if scrubbed else _NEARLY_DONE, _WELCOME_BACK])
        return await update(interaction, screen(words, accent=Accent.OVER))

    @on_click("keep")
    async def _keep(self, interaction: Interaction) -> None:
        await update(interaction, screen(say("Nothing was erased."), accent=Accent.OVER))
