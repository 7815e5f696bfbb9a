"""`/stats` and `/leaderboard`. Each looks at one server only."""

import asyncio
from functools import partial
from typing import Literal

from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.words.text import say
from cogs.common.checks import require_allowed_channel, require_server
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, acknowledge, defer, reply, server_of, update
from cogs.common.suggestions import Suggestions, suggest_among
from cogs.play.game_cog import game_cogs
from cogs.play.opening import Someone
from cogs.stats import debriefing
from cogs.stats.leaderboard import PERIODS, Leaderboard
from cogs.stats.record import head_to_head, record_screen
from storage.tables import seasons

_CLOSING_SECONDS = 600


class Stats(Feature):
    prefix = "leaderboard"

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._reading = asyncio.Lock()
        """Pages are read one at a time, so a move never waits for the database behind a crowd."""

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self._close_months, every=_CLOSING_SECONDS)
        self.bot.housekeeping.add(partial(debriefing.catch_up, self.bot))

    async def _close_months(self) -> None:
        month = seasons.month_of(self.bot.clock())
        while ladder := await self.bot.store.read(seasons.unclosed, month):
            await self.bot.store.write(seasons.close_some, ladder)

    @app_commands.command(description="A player's record and ratings in this server")
    @app_commands.describe(
        player="Whose; by default your own", against="Someone to compare with, head to head"
    )
    @answered
    async def stats(
        self,
        interaction: Interaction,
        player: Someone | None = None,
        against: Someone | None = None,
    ) -> None:
        player = player or interaction.user
        the_bot = self.bot.user and self.bot.user.id
        if player.id == the_bot:  # The bot has no record, only head-to-head scores.
            player, against = against or interaction.user, player
        with_bot = against is not None and against.id == the_bot
        if (against and not with_bot) or player.id != interaction.user.id:
            require_server(interaction)
        require_allowed_channel(interaction)
        if against and against.id == player.id:
            raise Refusal(say("A comparison takes two people. Pick someone else for `against`."))
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction)
        sources = self.bot, server_of(interaction)
        async with self._reading:
            if against:
                page = await head_to_head(*sources, player, against, with_bot=with_bot)
            else:
                page = await record_screen(*sources, player, own=player.id == interaction.user.id)
        await reply(interaction, page)

    async def _suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        titles = {kind: cog.game.title for kind, cog in game_cogs(self.bot).items()}
        return suggest_among(interaction, typed, titles)

    @app_commands.command(description="This server's best players")
    @app_commands.describe(
        game="Which game",
        period="All time unless you say. Each month starts everyone afresh",
        people_only="Count only the games that had no bot in them",
    )
    @app_commands.autocomplete(game=_suggest)
    @answered
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str | None = None,
        period: Literal["all time", "this month", "past winners"] = "all time",
        people_only: bool = False,
    ) -> None:
        require_server(interaction)
        require_allowed_channel(interaction)
        kinds = [choice.value for choice in await self._suggest(interaction, (game or "").strip())]
        kinds = [game] if game and game in kinds else kinds
        if not kinds:
            raise Refusal(
                say("Parlour has no such game. Pick one from the list in the `game` option.")
            )
        await defer(interaction)
        boards = [self._board(interaction, kind, period, people_only) for kind in kinds]
        async with self._reading:
            played = [board for board in boards if await board.entries(self.bot.store, 0, 1)]
            page = await (played or boards)[0].page(self.bot.store, 0)
        await reply(interaction, page)

    @on_click("show")
    async def _show(
        self, interaction: Interaction, kind: str, period: str, people_only: int, page: int
    ) -> None:
        if kind not in game_cogs(self.bot) or period not in PERIODS:
            raise Refusal(say("Parlour has no such game. Try `/leaderboard` again."))
        board = self._board(interaction, kind, period, bool(people_only))
        await acknowledge(interaction)
        async with self._reading:
            shown = await board.page(self.bot.store, max(0, min(page, 10**6)))
        await update(interaction, shown)

    def _board(
        self, interaction: Interaction, kind: str, period: str, people_only: bool
    ) -> Leaderboard:
        month = seasons.month_of(self.bot.clock())
        cogs, server_id = game_cogs(self.bot), require_server(interaction)
        return Leaderboard(cogs, server_id, month, kind, period, people_only)
