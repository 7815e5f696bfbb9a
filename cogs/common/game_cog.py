"""What every game's cog does: open a game, carry clicks to the service, and show the board."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, TypeAlias
from weakref import WeakValueDictionary

import discord

from bot.client import Parlour
from bot.refusals import Refusal, Stale
from bot.sessions import actions, saving
from bot.sessions.actions import Action, Person
from bot.sessions.game import AnyGame
from bot.sessions.service import NoSuchGame
from bot.sessions.session import Session
from cogs.common import notices
from cogs.common.boards import Boards, link_to
from cogs.common.checks import require_allowed_channel, require_server
from cogs.common.feature import Feature, on_click
from cogs.common.render import render
from cogs.common.replies import (
    DELIVERY_FAILURES,
    Interaction,
    acknowledge,
    defer,
    edit_own_message,
    first_answer,
    server_of,
)
from cogs.common.screen import Block, Screen
from engines.game import Options
from storage.games import Place

log = logging.getLogger(__name__)

Someone: TypeAlias = discord.User | discord.Member


def person(user: Someone) -> Person:
    return Person(user.id, user.display_name)


class GameCog(Feature):
    """A subclass supplies its slash commands and the methods that raise `NotImplementedError`."""

    emoji: str
    how_to_play: str
    """The rules, in one screen of `/help`."""
    feats: ClassVar[Mapping[str, str]] = {}
    """What `/stats` calls each of the counts in the game's outcomes."""

    def __init__(self, bot: Parlour, game: AnyGame) -> None:
        super().__init__(bot)
        self.game = game
        self.boards = Boards(bot, self._public_screen)
        self._rematches: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        bot.sessions.register(game, self)

    async def cog_unload(self) -> None:
        self.boards.close()

    def board(self, session: Session) -> Screen:
        """The public message of a game that has started. It must hold nobody's secrets."""
        raise NotImplementedError

    def moments(self, session: Session) -> int:
        """How many steps a past game is shown in."""
        return len(session.moves) + 1

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        raise NotImplementedError

    async def quick_start(self, interaction: Interaction) -> None:
        """Start a game as the `play` command does when it is given no options."""
        raise NotImplementedError

    def terms(self, session: Session) -> str | None:
        """What someone should know before accepting a game."""
        return None

    def lobby(self, session: Session) -> Screen:
        return notices.invitation(session, self.terms(session))

    def _public_screen(self, session: Session) -> Screen:
        if session.state is not None:
            return self.board(session)
        return notices.never_started(session) if session.ending else self.lobby(session)

    def changed(self, session: Session) -> None:
        self.boards.changed(session)

    def nudge(self, session: Session, runs_out_at: float) -> None:
        fate = "A bot takes over" if self.game.drop_in else "Your time runs out"
        text = f"It's your turn in {self.game.title}. {fate} <t:{runs_out_at:.0f}:R>."
        self.boards.redraw(session)  # They may be idle because it has been deleted.
        self.boards.ping(session, map(session.player, sorted(session.awaited)), text)

    async def session(self, interaction: Interaction, game_id: int) -> Session:
        session = await self.bot.sessions.get(game_id)
        # Restoring a backup frees game numbers that old buttons still carry.
        if session.game is not self.game or session.place.server_id != server_of(interaction):
            raise NoSuchGame
        return session

    async def own_game(self, interaction: Interaction) -> Session | None:
        """The game of this kind that this person is playing in this channel."""
        assert interaction.channel_id is not None
        for session in await self.bot.sessions.in_channel(interaction.channel_id):
            seated = session.seat_of(interaction.user.id) is not None
            if seated and session.game is self.game and not session.in_lobby:
                return session
        return None

    async def act(self, interaction: Interaction, game_id: int, action: Action) -> Session:
        """Answer a click by changing the game. The redraw follows by way of `changed`."""
        session = await self.session(interaction, game_id)
        with suppress(Stale):
            action(session)  # A trial, so that a refusal can be the first answer.
        await acknowledge(interaction)
        self.adopt(interaction, session)
        try:
            return await self.bot.sessions.apply(game_id, action)
        except Stale:
            session = await self.bot.sessions.get(game_id)
            self.redraw(session)
            return session

    async def take_hint(self, interaction: Interaction, game_id: int, decision: int) -> Any:
        """Make the game unrated, promise a private reply, and return the asker's view."""
        user_id = interaction.user.id
        session = await self.session(interaction, game_id)
        actions.take_hint(session, user_id, decision)
        self.bot.workers.think.check_room()
        self.bot.hints.spend(user_id)
        await defer(interaction, private=True)
        await self.bot.sessions.apply(
            game_id, lambda now: actions.take_hint(now, user_id, decision)
        )
        return session.position.view(session.seat_of(user_id))

    def adopt(self, interaction: Interaction, session: Session) -> None:
        self.boards.adopt(interaction, session)

    def redraw(self, session: Session) -> None:
        self.boards.redraw(session)

    def draft(self, interaction: Interaction, options: Options, seat: int = 0) -> Session:
        """A lobby, not yet stored, with this person seated."""
        assert interaction.channel_id is not None
        place = Place(server_of(interaction), interaction.channel_id, interaction.channel_id)
        empty = Session.empty(self.game, options, place)
        return actions.join(empty, person(interaction.user), seat)

    def match(
        self,
        interaction: Interaction,
        draft: Session,
        opponent: Someone | None = None,
        *,
        anyone: bool = False,
        level_chosen: bool = False,
    ) -> Session:
        """Give a game for two its opponent: a named person, whoever joins, or else the bot."""
        if opponent == interaction.client.user:
            opponent = None
        if sum((opponent is not None, anyone, level_chosen)) > 1:
            raise Refusal("Choose just one of `level`, `opponent` and `anyone`.")
        if opponent is None and not anyone:
            return actions.start(draft, interaction.user.id)
        require_server(interaction)
        if opponent is None:
            return draft
        if opponent.bot or opponent.id == interaction.user.id:
            raise Refusal("Name another person, or leave `opponent` out to play against me.")
        return actions.invite(draft, person(opponent))

    async def open_game(self, interaction: Interaction, draft: Session) -> None:
        require_allowed_channel(interaction)
        settings = self.bot.servers.settings(draft.place.server_id)
        room = (self.game, draft.place, interaction.user.id, settings.games_per_channel)
        await self.bot.store.read(saving.check_room, *room)
        self.bot.game_starts.spend(interaction.user.id)
        if draft.invited is None:
            await defer(interaction)
        session = await self.bot.sessions.open(draft)
        if draft.invited is not None:
            await self._invite(interaction, session)
        if not (settings.threads and await self._move_to_thread(interaction, session)):
            self.boards.adopt(interaction, session)
        await self.bot.sessions.announce(session.id)

    async def _invite(self, interaction: Interaction, session: Session) -> None:
        """Only a first answer can notify the guest without a second message."""
        assert session.invited is not None and session.invited.user_id is not None
        message = await render(self.lobby(session), self.bot.workers, pictures=False)
        guest = discord.AllowedMentions(users=[discord.Object(session.invited.user_id)])
        with suppress(*DELIVERY_FAILURES):  # Then the bot posts the lobby itself.
            answer = interaction.response.send_message(view=message.view, allowed_mentions=guest)
            await first_answer(interaction, answer)

    async def _move_to_thread(self, interaction: Interaction, session: Session) -> bool:
        channel, allowed = interaction.channel, interaction.app_permissions
        if not isinstance(channel, discord.TextChannel) or not allowed.create_public_threads:
            return False
        try:
            message = await render(notices.in_a_thread(session), self.bot.workers, pictures=False)
            signpost = discord.Object(await edit_own_message(interaction, message))
            async with self.bot.pacer.turn(channel.id):
                name = f"{self.game.title} {session.id}"
                thread = await channel.create_thread(name=name, message=signpost)
        except DELIVERY_FAILURES as error:
            log.warning("Game %d gets no thread: %s", session.id, error)
            return False
        await self.bot.sessions.move_board(session.id, thread.id, None)
        return True

    @on_click("start-new")
    async def _start_new(self, interaction: Interaction) -> None:
        await self.quick_start(interaction)

    @on_click("join")
    async def _join(self, interaction: Interaction, game_id: int, decision: int) -> None:
        joiner = person(interaction.user)
        await self.act(interaction, game_id, lambda now: actions.join(now, joiner))

    @on_click("decline")
    async def _decline(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self.act(interaction, game_id, lambda now: actions.decline(now, interaction.user.id))

    @on_click("move")
    async def move(self, interaction: Interaction, game_id: int, decision: int, move: str) -> None:
        user_id = interaction.user.id
        await self.act(interaction, game_id, lambda now: actions.move(now, user_id, decision, move))

    @on_click("undo")
    async def _undo(self, interaction: Interaction, game_id: int, decision: int) -> None:
        user_id = interaction.user.id
        await self.act(interaction, game_id, lambda now: actions.undo(now, user_id, decision))

    @on_click("rematch")
    async def _rematch(self, interaction: Interaction, game_id: int, decision: int) -> None:
        """The same game with sides swapped. A second person to ask joins the first one's."""
        old = await self.session(interaction, game_id)
        if not (old.ending and old.founders):
            raise Stale
        seat = 0 if self.game.drop_in else 1 - actions.require_seat(old, interaction.user.id)
        async with self._rematches.setdefault(game_id, asyncio.Lock()):
            live = await self.bot.sessions.in_channel(old.place.home_id)
            if asked := [one for one in live if one.options.get("rematch_of") == game_id]:
                await self._join_rematch(interaction, asked[0])
            else:
                await self.open_game(interaction, self._draft_rematch(interaction, old, seat))

    async def _join_rematch(self, interaction: Interaction, rematch: Session) -> None:
        joiner = person(interaction.user)

        def join(now: Session) -> Session:
            if not now.in_lobby or now.seat_of(joiner.user_id) is not None:
                raise Refusal(f"The rematch is on already. {link_to(now.place)}")
            return actions.join(now, joiner)

        await acknowledge(interaction)
        await self.bot.sessions.apply(rematch.id, join)

    def _draft_rematch(self, interaction: Interaction, old: Session, seat: int) -> Session:
        draft = self.draft(interaction, {**old.options, "rematch_of": old.id}, seat)
        draft = replace(draft, place=replace(draft.place, home_id=old.place.home_id))
        if not self.game.drop_in:
            rival = old.player(seat)
            if rival.level is not None:
                draft = actions.start(draft, interaction.user.id)
            elif rival.user_id is not None:
                draft = actions.invite(draft, Person(rival.user_id, rival.name))
        return draft


def game_cogs(bot: Parlour) -> dict[str, GameCog]:
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}
