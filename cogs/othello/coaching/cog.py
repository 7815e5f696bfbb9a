"""The clicks of reviews and analysis boards."""

import discord

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.words.text import say
from cogs.common.attachments import tell_code_page
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_values, defer, reply, update
from cogs.common.responder import Responder
from cogs.othello.coaching import choosing, ids, sharing
from cogs.othello.coaching.coach import Coach, Tool
from cogs.othello.coaching.ids import Spot
from cogs.othello.coaching.library import Library, Subject
from cogs.othello.coaching.reviewer import Reviewer
from cogs.othello.game import options_from
from cogs.othello.pictures import animation
from cogs.othello.words import reading_notes
from cogs.play.game_cog import GameCog
from engines.othello.players import LEVELS
from engines.othello.variations import Cursor

_HOUR = 3600


class OthelloCoaching:
    def __init__(self, bot: Parlour, othello: GameCog) -> None:
        self.bot = bot
        self._open_game = othello.open_game
        self._library = Library(bot.store, bot.workers, othello.clicks, bot.clock)
        reviewer = Reviewer(bot.store, bot.workers.study, bot.heavy_work)
        self._coach = Coach(self._library, reviewer, bot.workers, bot.heavy_work)
        bot.housekeeping.add(self._library.erase_old, every=_HOUR)

    async def open(
        self,
        interaction: Interaction,
        tool: Tool,
        text: str | None,
        file: discord.Attachment | None,
    ) -> None:
        """Answer a slash command."""
        if tool is Tool.REVIEW and not (text or file):
            raise Refusal(
                say("Give me a `transcript` or a `file`. For your games here, use `/game history`.")
            )
        await defer(interaction, private=True)
        if not (text or file):
            return await self._begin(
                interaction, tool, await self._library.find(interaction, ids.START)
            )
        records, code_page = await self._library.read(interaction, text, file)
        paste_id = await self._library.keep(interaction, records)
        subjects = await self._library.paste(interaction, paste_id)
        if len(subjects) > 1:
            await update(interaction, choosing.games(subjects, paste_id, tool, 0))
        else:
            await self._begin(interaction, tool, subjects[0])
        return await tell_code_page(interaction, code_page)

    async def _begin(
        self, interaction: Interaction, tool: str, subject: Subject, at: int | None = None
    ) -> None:
        if tool == Tool.REVIEW:
            return await self._coach.summary(interaction, subject, subject.own_focus)
        cursor = Cursor(subject.record).to(_first_shown(subject) if at is None else at)
        return await self._coach.analyse(
            interaction, subject, cursor, 0, reading_notes(subject.record)
        )

    async def _subject(self, interaction: Interaction, key: str) -> Subject:
        """The answer will be in the clicked message if that is private, or else in a new one."""
        if Responder.of(interaction).private:
            Responder.of(interaction).acknowledge_soon()
        else:
            await defer(interaction, private=True)
        return await self._library.find(interaction, key)

    async def _cursor(self, interaction: Interaction, spot: Spot) -> tuple[Subject, Cursor]:
        subject = await self._subject(interaction, spot.key)
        return subject, spot.cursor_in(subject.record)

    @on_click("games")
    async def _turn_through_games(
        self, interaction: Interaction, paste_id: int, tool: str, page: int
    ) -> None:
        subjects = await self._library.paste(interaction, paste_id)
        await update(interaction, choosing.games(subjects, paste_id, tool, page))

    @on_click("chosen")
    async def _chosen(self, interaction: Interaction, tool: str) -> None:
        await defer(interaction, private=True)  # The list stays, for the next game.
        key = "".join(chosen_values(interaction))
        await self._begin(interaction, tool, await self._library.find(interaction, key))

    @on_click("review")
    async def _review_game(self, interaction: Interaction, game_id: int) -> None:
        await defer(interaction, private=True)
        subject = await self._library.find(interaction, ids.game_key(game_id))
        await self._begin(interaction, Tool.REVIEW, subject)

    @on_click("analyse")
    async def _analyse_game(self, interaction: Interaction, game_id: int, at: int) -> None:
        await defer(interaction, private=True)
        subject = await self._library.find(interaction, ids.game_key(game_id))
        await self._begin(interaction, Tool.ANALYSE, subject, at)

    @on_click("shared")
    async def _analyse_shared(self, interaction: Interaction, position: str) -> None:
        record = ids.unpack_position(position)
        await defer(interaction, private=True)
        subject = await self._library.keep_one(interaction, record)
        await self._begin(interaction, Tool.ANALYSE, subject, len(record.moves))

    @on_click("summary")
    async def _summary(self, interaction: Interaction, key: str, focus: int) -> None:
        await self._coach.summary(interaction, await self._subject(interaction, key), focus)

    @on_click("step")
    async def _step(self, interaction: Interaction, key: str, focus: int, number: int) -> None:
        await self._coach.page(interaction, await self._subject(interaction, key), focus, number)

    @on_click("retry")
    async def _retry(
        self, interaction: Interaction, key: str, focus: int, index: int, attempt: str
    ) -> None:
        attempt = attempt or "".join(chosen_values(interaction))
        subject = await self._subject(interaction, key)
        await self._coach.retry(interaction, subject, focus, index, attempt)

    @on_click("look")
    async def _look(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        await self._coach.analyse(interaction, *await self._cursor(interaction, spot), spot.look)

    @on_click("try")
    async def _try_from_menu(self, interaction: Interaction, place: str) -> None:
        subject, cursor = await self._cursor(interaction, Spot.read(place))
        if (move := "".join(chosen_values(interaction))) not in cursor.position.choices:
            raise UnknownComponent
        await self._coach.analyse(interaction, subject, cursor.play(move))

    @on_click("from")
    async def _choose_a_level(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        _, cursor = await self._cursor(interaction, spot)
        await update(interaction, sharing.choosing_a_level(cursor.position, spot))

    @on_click("vs")
    async def _play_from_here(self, interaction: Interaction, place: str) -> None:
        spot, level = Spot.read(place), "".join(chosen_values(interaction))
        subject = await self._library.find(interaction, spot.key)
        cursor = spot.cursor_in(subject.record)
        if level not in LEVELS or (seat := cursor.position.turn) is None:
            raise UnknownComponent
        if await self._coach.may_see(interaction, subject, cursor):
            options = options_from(cursor.so_far)
            await self._open_game(interaction, level, rated=False, seat=seat, options=options)

    @on_click("post")
    async def _share(self, interaction: Interaction, place: str) -> None:
        require_allowed_channel(interaction)
        spot = Spot.read(place)
        cursor = spot.cursor_in((await self._library.find(interaction, spot.key)).record)
        self.bot.heavy_work.spend(interaction.user.id)
        await reply(interaction, sharing.shared(cursor.so_far, interaction.user.display_name))

    @on_click("save")
    async def _export(self, interaction: Interaction, place: str) -> None:
        spot = Spot.read(place)
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction, private=True)
        line = spot.cursor_in((await self._library.find(interaction, spot.key)).record).line
        await reply(
            interaction, sharing.exported(line, await self.bot.workers.think.run(animation, line))
        )


def _first_shown(subject: Subject) -> int:
    """A finished game opens at its start, and anything else at the position that it leads to."""
    record = subject.record
    return record.drawn if record.end.turn is None else len(record.moves)
