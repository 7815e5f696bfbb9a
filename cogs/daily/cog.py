"""`/daily` and `/daily-post`, and the buttons on what they show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.screens.screen import Screen, component_id
from bot.words.text import Words, say
from cogs.common.checks import require_allowed_channel, require_manager
from cogs.common.fair_play import HoldsStakes, Positions, Stake, may_judge
from cogs.common.feature import Feature, answered, on_click
from cogs.common.forms import form_text
from cogs.common.replies import Interaction, acknowledge, defer, reply, server_of, update
from cogs.common.zone_picker import suggest_zones
from cogs.daily import days, post_settings, screens
from cogs.daily.poster import Poster
from cogs.daily.puzzle import PlayedPuzzle, Puzzle
from cogs.daily.stock import KINDS, Stock
from cogs.groups import forms
from cogs.groups.daily import GroupPuzzle
from cogs.groups.jobs import TutorJobs
from storage.tables import daily, daily_posts
from storage.tables.daily import Attempt, Player, Status

_STOCKING_SECONDS = 600
_POSTING_SECONDS = 30
_WHOLE_DAY = "daily"
"""The fair-play check's kind for a day's solutions, which bear on all of its puzzles."""
_COST_OF_HELP = say(
    "That bears on a daily puzzle that you have not finished. If you go on, solving it will not "
    "count for your streak."
)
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
        self._reader = TutorJobs(bot.workers.solve, bot.heavy_work)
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
        if kind not in (_WHOLE_DAY, *(one.kind for one in KINDS)):
            return []
        zones = [days.UTC, *await self.bot.store.read(daily_posts.zones_in_use)]
        found, quick = [], self.bot.workers.quick
        for day in days.open_days(self.bot.clock(), zones):
            for puzzle in await self._unfinished(interaction, day):
                name = f"daily {day} {puzzle.kind}"
                mark = partial(self._mark_helped, interaction, puzzle)
                if kind == _WHOLE_DAY and day in studied:
                    found.append(Stake(name, _STILL_OPEN, mark))
                elif kind == puzzle.kind and await quick.run(puzzle.bears_on, studied):
                    found.append(Stake(name, _COST_OF_HELP, mark))
        return found

    async def _unfinished(self, interaction: Interaction, day: int) -> list[Puzzle]:
        """A day's puzzles that this person could still solve without help."""
        attempts = await self.bot.store.read(daily.attempts_of, interaction.user.id, day)
        done = {kind for kind, one in attempts.items() if one.helped or one.status != Status.OPEN}
        return [one for one in (await self.stock.find(day)).values() if one.kind not in done]

    async def _mark_helped(self, interaction: Interaction, puzzle: Puzzle) -> None:
        which, mark = (puzzle.day, puzzle.kind), partial(replace, helped=True)
        await self.bot.store.write(daily.change_attempt, _player(interaction), *which, mark)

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
        post = await self.bot.store.read(daily_posts.post_of, server_of(interaction))
        if hour is not None or zone or channel:
            post = post_settings.changed(interaction, post, channel, hour, zone)
            await self.bot.store.write(daily_posts.save, post)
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
        puzzle = await self._current(interaction, day, kind)
        await update(interaction, screens.playing(puzzle, await self._attempt(interaction, puzzle)))

    @on_click("move")
    async def _move(
        self, interaction: Interaction, day: int, kind: str, step: int, move: str
    ) -> None:
        await acknowledge(interaction)
        puzzle = await self._current(interaction, day, kind)
        if not isinstance(puzzle, PlayedPuzzle):
            raise UnknownComponent
        await self._change(interaction, puzzle, partial(puzzle.play, step, move))

    @on_click("form")
    async def _open_form(self, interaction: Interaction, day: int) -> None:
        puzzle = await self._table(interaction, day)
        text = puzzle.form_text(await self._attempt(interaction, puzzle))
        await forms.open_answer_form(interaction, component_id("daily", "table", day), text)

    @on_click("table")
    async def _table_submitted(self, interaction: Interaction, day: int) -> None:
        typed = form_text(interaction, forms.TABLE)
        await acknowledge(interaction)
        puzzle = await self._table(interaction, day)
        try:
            with self._reader.turn_of(interaction.user.id, is_new=False):
                grid = await self._reader.run(puzzle.read, typed)
        except Refusal as why:
            await self._change(interaction, puzzle, partial(replace, draft=typed), why.words)
        else:
            await self._change(interaction, puzzle, partial(puzzle.fill_in, grid))

    @on_click("ask")
    async def _ask_to_give_up(self, interaction: Interaction, day: int, kind: str) -> None:
        await acknowledge(interaction)
        await update(interaction, screens.giving_up(await self._current(interaction, day, kind)))

    @on_click("give-up")
    async def _give_up(self, interaction: Interaction, day: int, kind: str) -> None:
        await acknowledge(interaction)
        puzzle = await self._current(interaction, day, kind)
        await self._change(interaction, puzzle, partial(replace, status=Status.FAILED))

    @on_click("share")
    async def _share(self, interaction: Interaction, day: int) -> None:
        require_allowed_channel(interaction)
        store, player = self.bot.store, _player(interaction)
        if not (attempts := await store.read(daily.attempts_of, player.user_id, day)):
            raise _too_old()
        await defer(interaction)
        await store.write(daily.show_in_server, player, day)
        streak = await store.read(daily.streak_of, player.user_id)
        await reply(interaction, screens.shared(player.name, day, attempts, streak))

    @on_click("solutions")
    async def _solutions(self, interaction: Interaction, day: int) -> None:
        await defer(interaction, private=True)
        await self._turn_to_solution(interaction, day, next(iter(await self.stock.find(day)), ""))

    @on_click("solution")
    async def _turn_to_solution(self, interaction: Interaction, day: int, kind: str) -> None:
        await acknowledge(interaction)
        if day > days.last_closed(self.bot.clock(), await self._zone(interaction)):
            raise Refusal(
                say(
                    "A day's puzzles can be finished for an hour after it ends. Their solutions "
                    "come out then."
                )
            )
        puzzle, again = await self._find(day, kind), component_id("daily", "solution", day, kind)
        if await may_judge(interaction, _WHOLE_DAY, [day], say("Show the solutions"), again):
            # A moderator could open the day again by moving their server's post further west.
            for unfinished in await self._unfinished(interaction, day):
                await self._mark_helped(interaction, unfinished)
            await update(interaction, screens.solution(puzzle, await self.stock.find(day)))

    async def _zone(self, interaction: Interaction) -> str:
        post = await self.bot.store.read(daily_posts.post_of, server_of(interaction))
        return post.zone if post else days.UTC

    async def _home(self, interaction: Interaction) -> Screen:
        store, user_id, zone = self.bot.store, interaction.user.id, await self._zone(interaction)
        today = days.day_at(self.bot.clock(), zone)
        await self.stock.puzzles(today)
        return screens.home(
            today,
            await store.read(daily.attempts_of, user_id, today),
            await store.read(daily.streak_of, user_id),
            days.moment_of(today + 1, zone=zone),
            yesterday=today - 1 in await store.read(daily.days_stocked),
        )

    async def _current(self, interaction: Interaction, day: int, kind: str) -> Puzzle:
        now, zone = self.bot.clock(), await self._zone(interaction)
        if not days.last_closed(now, zone) < day <= days.day_at(now, zone):
            raise Refusal(say("That day is over. `/daily` has today's puzzles."))
        return await self._find(day, kind)

    async def _table(self, interaction: Interaction, day: int) -> GroupPuzzle:
        puzzle = await self._current(interaction, day, GroupPuzzle.kind)
        assert isinstance(puzzle, GroupPuzzle)
        return puzzle

    async def _find(self, day: int, kind: str) -> Puzzle:
        if not (puzzles := await self.stock.find(day)):
            raise _too_old()
        if kind not in puzzles:
            raise UnknownComponent
        return puzzles[kind]

    async def _attempt(self, interaction: Interaction, puzzle: Puzzle) -> Attempt:
        attempts = await self.bot.store.read(daily.attempts_of, interaction.user.id, puzzle.day)
        return attempts.get(puzzle.kind, Attempt())

    async def _change(
        self,
        interaction: Interaction,
        puzzle: Puzzle,
        change: Callable[[Attempt], Attempt],
        complaint: Words | None = None,
    ) -> None:
        attempt = await self.bot.store.write(
            daily.change_attempt, _player(interaction), puzzle.day, puzzle.kind, change
        )
        await update(interaction, screens.playing(puzzle, attempt, complaint))


def _player(interaction: Interaction) -> Player:
    return Player(interaction.user.id, server_of(interaction), interaction.user.display_name)


def _too_old() -> Refusal:
    return Refusal(say("Puzzles are kept for a week. `/daily` has today's."))
