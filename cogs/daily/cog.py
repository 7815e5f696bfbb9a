"""`/daily` and `/daily-post`, and the buttons on what they show."""

from functools import partial

import discord
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.screen import Divider, Screen, component_id, screen
from bot.words.text import say
from cogs.common.checks import require_allowed_channel, require_manager
from cogs.common.fair_play import HoldsStakes, Positions, Stake, may_judge
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, acknowledge, defer, look_up, reply, server_of, update
from cogs.common.zone_picker import suggest_zones, zone_picker
from cogs.daily import days, post_settings, screens
from cogs.daily.poster import Poster
from cogs.daily.stock import Stock
from cogs.puzzles import showing
from cogs.puzzles.screens import solution
from cogs.puzzles.showing import zone_of
from storage.tables import daily, daily_posts
from storage.tables.puzzles import Status, StoredPuzzle

_STOCKING_SECONDS = 600
_POSTING_SECONDS = 30
_WHOLE_DAY = "daily"
"""The fair-play check's kind for a day's solutions. Someone who has no zone of their own may still
have that day open in another server."""
_TOO_OLD = say("Puzzles are kept for a week. `/daily` has today's.")
_STILL_OPEN = say(
    "Those puzzles are still open in time zones further west. If you look, solving them there "
    "will not count for your streak."
)


class Daily(Feature, HoldsStakes):
    prefix = "daily"

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self.stock = Stock(bot.store, bot.workers, bot.rng, lambda: bot.clock())
        self.poster = Poster(bot, self.stock)
        self._starting = True

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self._restock, every=_STOCKING_SECONDS)
        self.bot.housekeeping.add(self.poster.sweep, every=_POSTING_SECONDS)

    async def _restock(self) -> None:
        # We skip the first sweep, when the engines are loading and games are resuming.
        if not self._starting:
            await self.stock.keep_up()
        self._starting = False

    async def stakes(self, interaction: Interaction, kind: str, studied: Positions) -> list[Stake]:
        if kind != _WHOLE_DAY or self.bot.people.settings(interaction.user.id).zone:
            return []
        zones = [days.UTC, *await self.bot.store.read(daily_posts.zones_in_use)]
        return [
            Stake(f"puzzle {one.id}", _STILL_OPEN, partial(showing.mark_helped, interaction, one))
            for day in days.open_days(self.bot.clock(), zones)
            if day in studied
            for one in await self._unfinished(interaction, day)
        ]

    async def _unfinished(self, interaction: Interaction, day: int) -> list[StoredPuzzle]:
        """A day's puzzles that this person could still solve without help."""
        attempts = await self.bot.store.read(daily.attempts_of, interaction.user.id, day)
        done = {kind for kind, one in attempts.items() if one.helped or one.status != Status.OPEN}
        return [one for one in (await self.stock.find(day)).values() if one.kind not in done]

    @app_commands.command(name="daily", description="Solve today's three puzzles, privately")
    @answered
    async def daily_command(self, interaction: Interaction) -> None:
        await self._start(interaction)

    @app_commands.command(name="daily-post", description="Have the daily puzzles posted here")
    @app_commands.describe(
        hour="From 0 to 23. Leave every option out to see the setting, or to stop the posts",
        zone="A time zone, such as Europe/London",
        channel="Where to post; at first, this channel",
    )
    @app_commands.autocomplete(zone=suggest_zones)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @answered
    async def daily_post(
        self,
        interaction: Interaction,
        hour: app_commands.Range[int, 0, 23] | None = None,
        zone: str | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        require_manager(interaction)
        await defer(interaction, private=True)
        if hour is not None or zone or channel:
            await post_settings.change(interaction, channel, hour, zone)
        post = await self.bot.store.read(daily_posts.post_of, server_of(interaction))
        await reply(interaction, post_settings.summary(self.bot, post))

    @on_click("stop")
    async def _stop_posting(self, interaction: Interaction) -> None:
        require_manager(interaction)
        await acknowledge(interaction)
        await self.bot.store.write(daily_posts.stop, server_of(interaction))
        await update(interaction, post_settings.summary(self.bot, None))

    @on_click("start")
    async def _start(self, interaction: Interaction) -> None:
        require_allowed_channel(interaction)
        await defer(interaction, private=True)
        await reply(interaction, await self._home(interaction))

    @on_click("home")
    async def _go_home(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await update(interaction, await self._home(interaction))

    @on_click("open")
    async def _open(self, interaction: Interaction, day: int, kind: str) -> None:
        await acknowledge(interaction)
        await showing.open_puzzle(interaction, (await self._find(day, kind)).id)

    @on_click("share")
    async def _share(self, interaction: Interaction, day: int) -> None:
        require_allowed_channel(interaction)
        store, player = self.bot.store, showing.player_of(interaction)
        if not (attempts := await store.read(daily.attempts_of, player.user_id, day)):
            raise Refusal(_TOO_OLD)
        await defer(interaction)
        await store.write(daily.show_in_server, player, day)
        stored = await store.read(daily.streak_of, player.user_id)
        streak = screens.streak_line(stored, day, self.bot.clock())
        await reply(interaction, screens.shared(player.name, day, attempts, streak))

    @on_click("solutions")
    async def _solutions(self, interaction: Interaction, day: int) -> None:
        await defer(interaction, private=True)
        await self._solution(interaction, day, next(iter(await self.stock.find(day)), ""), 0)

    @on_click("solution")
    async def _solution(self, interaction: Interaction, day: int, kind: str, step: int) -> None:
        await acknowledge(interaction)
        stored = await self._find(day, kind)
        await self._require_solutions_out(interaction, day)
        again = component_id("daily", "solution", day, kind, step)
        if await may_judge(interaction, _WHOLE_DAY, [day], say("Show the solutions"), again):
            # The day could be opened again by moving to a zone further west.
            for unfinished in await self._unfinished(interaction, day):
                await showing.mark_helped(interaction, unfinished)
            solving = await showing.find(interaction, stored.id)
            frame = screens.solution_frame(day, await self.stock.find(day), kind)
            steps = await solving.puzzle.solution(self.bot.workers)
            step_id = partial(component_id, "daily", "solution", day, kind)
            await update(interaction, solution(solving, frame, steps, step, step_id))

    async def _require_solutions_out(self, interaction: Interaction, day: int) -> None:
        """The server's zone counts too, so that nobody sees them early by changing their own."""
        here = await self.bot.store.read(daily_posts.zone_of, server_of(interaction))
        out_at = max(days.closes_at(day, zone) for zone in (here, await zone_of(interaction)))
        if self.bot.clock() < out_at:
            raise Refusal(
                say(
                    "People here can still finish that day's puzzles. The solutions come out "
                    "{when}.",
                    when=f"<t:{out_at:.0f}:R>",
                )
            )

    async def _home(self, interaction: Interaction) -> Screen:
        store, user_id, now = self.bot.store, interaction.user.id, self.bot.clock()
        zone = await zone_of(interaction)
        today = days.day_at(now, zone)
        await self.stock.puzzles(today)
        home = screens.home(
            today,
            await store.read(daily.attempts_of, user_id, today),
            screens.streak_line(await store.read(daily.streak_of, user_id), today, now),
            days.moment_of(today + 1, zone=zone),
            yesterday=today - 1 in await store.read(daily.days_stocked),
        )
        if self.bot.people.settings(user_id).zone:
            return home
        why = say("Your puzzles and streak will then turn over at your own midnight.")
        asking = zone_picker(interaction, component_id("daily", "home"), why)
        return screen(*home.blocks, Divider(), *asking.blocks)

    async def _find(self, day: int, kind: str) -> StoredPuzzle:
        if not (puzzles := await self.stock.find(day)):
            raise Refusal(_TOO_OLD)
        return look_up(puzzles, kind)
