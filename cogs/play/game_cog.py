"""What a game's cog must supply, and the shared parts that it is given in return."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from bot.client import Parlour
from bot.refusals import Refusal, Stale, UnknownComponent
from bot.screens.screen import Block, Choice, Menu, Picture, Screen
from bot.sessions import actions
from bot.sessions.game import AnyGame
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.tasks import BackgroundTasks
from bot.words.text import Text, Words, say
from cogs.common.fair_play import HoldsStakes, Positions, Stake
from cogs.common.feature import Feature, on_click
from cogs.common.replies import Interaction, read_number
from cogs.play import notices
from cogs.play.assistance import Assistance
from cogs.play.channels import Channels
from cogs.play.clicks import Clicks
from cogs.play.displays import Displays
from cogs.play.guests import Guests
from cogs.play.opening import Opener, person
from cogs.play.painter import Painter
from cogs.play.pings import Pings
from cogs.play.rematches import Rematches
from cogs.play.reminders import Reminders
from cogs.play.writer import Writer
from engines.game import Options

_COST_OF_HELP = say(
    "That bears on a rated game that you are playing. If you go on, that game can still lower "
    "your rating, but can no longer raise it."
)


class GameCog(Feature, HoldsStakes):
    """A subclass supplies its slash commands and the methods that raise `NotImplementedError`."""

    emoji: str
    short_title: Text
    """For buttons."""
    how_to_play: Words
    """The rules, in one screen of `/help`."""
    help_picture: Picture | None = None
    hints_in_place = False
    """Whether `hint` marks the player's own display, and so returns no screen."""
    feats: ClassVar[Mapping[str, Text]] = {}
    """What `/stats` calls each of the counts in the game's outcomes."""

    def __init__(self, bot: Parlour, game: AnyGame) -> None:
        super().__init__(bot)
        self.game = game
        self._background = BackgroundTasks()
        channels = Channels(bot.get_partial_messageable, bot.pacer)
        painter = Painter(self._public, self.private, bot.workers, bot.servers, bot.people)
        self._pings = Pings(channels, painter, bot.servers, bot.people, bot.store, self._background)
        self.displays = Displays(
            Writer(painter, channels, bot.sessions, bot.outages, self._background, bot.clock),
            self._pings,
            bot.people,
            bot.outages,
            self._background,
            bot.clock,
        )
        self.clicks = Clicks(game, bot.sessions, self.displays)
        self.opener = Opener(
            bot.sessions, bot.servers, bot.game_starts, self.displays, painter, channels
        )
        self._rematches = Rematches(bot.sessions, self.opener)
        self._assistance = Assistance(
            self.clicks,
            self.displays,
            bot.hints,
            bot.workers.think,
            self.hint,
            in_place=self.hints_in_place,
        )
        self._guests = Guests(self.clicks, self.displays)
        self._reminders = Reminders(self.displays)
        self.displays.after_writing = self._reminders.check_reach
        bot.housekeeping.add(self.displays.tidy)
        bot.housekeeping.add(partial(self._pings.load, game.name), every=math.inf)
        bot.sessions.register(game, self)

    async def cog_unload(self) -> None:
        self.displays.close()
        self._background.cancel()

    async def quick_start(self, interaction: Interaction) -> None:
        """Start a game as the `play` command does when it is given no options."""
        raise NotImplementedError

    def lobby(self, scene: AnyScene) -> Screen:
        return notices.invitation(scene)

    def board(self, scene: AnyScene) -> Screen:
        """The public display of a game that has started."""
        raise NotImplementedError

    def private(self, scene: AnyScene) -> Screen:
        """One person's own display: their hand, or in the text view the board in words."""
        return self.board(scene)

    async def hint(self, scene: AnyScene) -> Screen | None:
        """For a game whose screens offer `notices.help_buttons`."""
        raise UnknownComponent

    def bears_on(self, studied: Positions, live: AnyScene) -> bool:
        """Whether a tool's verdict on `studied` would help in a live game. It runs in a thread."""
        return False

    async def stakes(self, interaction: Interaction, kind: str, studied: Positions) -> list[Stake]:
        if kind != self.game.name:
            return []
        user_id, found = interaction.user.id, []
        for session in await self.bot.sessions.being_played_by(user_id, self.game):
            seat = session.seat_of(user_id)
            if seat is None or (session.help_is_free(seat) and not session.arranged):
                continue
            if await self.bot.workers.quick.run(self.bears_on, studied, scene_for(session, seat)):
                if session.arranged:
                    raise Refusal(actions.NO_HELP)
                mark = partial(self._mark_helped, session.id, user_id)
                found.append(Stake(f"game {session.id}", _COST_OF_HELP, mark))
        return found

    async def _mark_helped(self, game_id: int, user_id: int) -> None:
        with suppress(Stale):  # The game has just ended, so there is nothing to give up.
            await self.bot.sessions.apply(game_id, lambda now: actions.accept_help(now, user_id))

    def read_move(self, scene: AnyScene, typed: str) -> str:
        """A move as the log writes it, from what was typed in `/game move`. Raises `Fault`."""
        raise NotImplementedError

    def suggest_moves(self, scene: AnyScene, typed: str) -> Sequence[Choice]:
        """The seat's legal moves that fit what has been typed. `read_move` gets the value."""
        raise NotImplementedError

    def moments(self, session: Session) -> int:
        """How many steps a past game is shown in."""
        return len(session.moves) + 1

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        raise NotImplementedError

    def how_it_ended(self, scene: AnyScene) -> Text:
        return notices.ending_line(scene)

    def default_menus(self, defaults: Options, id_of: Callable[[str], str]) -> Sequence[Menu]:
        """Menus for `/settings`, if a server may choose the options that this game starts from."""
        return ()

    def changed_defaults(self, defaults: Options, menu: str, picked: Sequence[str]) -> Options:
        raise UnknownComponent

    def changed(self, session: Session) -> None:
        self.displays.changed(session)

    def your_turn(self, session: Session) -> None:
        self._reminders.your_turn(session)

    def can_tell(self, session: Session) -> bool:
        return self.displays.can_tell(session)

    def nudge(self, session: Session, runs_out_at: float) -> None:
        self._reminders.last_call(session, runs_out_at)

    def _public(self, scene: AnyScene) -> Screen:
        if scene.started:
            return self.board(scene)
        return notices.never_started(scene) if scene.ending else self.lobby(scene)

    async def unknown_click(self, interaction: Interaction, arguments: Sequence[str]) -> None:
        """Show the game as it is now, with buttons that work. A game's number is always first."""
        await self.redraw(interaction, read_number(arguments[0] if arguments else ""))

    async def redraw(self, interaction: Interaction, game_id: int) -> None:
        self.displays.redraw(await self.clicks.act(interaction, game_id, lambda now: now))

    @on_click("start-new")
    async def _start_new(self, interaction: Interaction) -> None:
        await self.quick_start(interaction)

    @on_click("start-alone")
    async def _start_alone(self, interaction: Interaction) -> None:
        await self.quick_start(interaction)  # The opener knows this button, and skips any lobby.

    @on_click("bot")
    async def _play_the_bot(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self.clicks.act(interaction, game_id, lambda now: actions.play_the_bot(now, user_id))

    @on_click("guests")
    async def _show_guests(self, interaction: Interaction, game_id: int) -> None:
        await self._guests.show(interaction, game_id)

    @on_click("door")
    async def _door(self, interaction: Interaction, game_id: int, what: str) -> None:
        await self._guests.change(interaction, game_id, what)

    @on_click("join")
    async def _join(self, interaction: Interaction, game_id: int) -> None:
        joiner, lobby = person(interaction.user), await self.clicks.session(interaction, game_id)
        session = await self.clicks.act(interaction, game_id, lambda now: actions.join(now, joiner))
        self._reminders.after_joining(lobby, session, self.bot.clock())

    @on_click("decline")
    async def _decline(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self.clicks.act(interaction, game_id, lambda now: actions.decline(now, user_id))

    @on_click("move")
    async def move(self, interaction: Interaction, game_id: int, decision: int, move: str) -> None:
        user_id = interaction.user.id
        await self.clicks.act(
            interaction, game_id, lambda now: actions.move(now, user_id, decision, move)
        )

    @on_click("hint")
    async def _hint(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self._assistance.hint(interaction, game_id, decision)

    @on_click("undo")
    async def _undo(self, interaction: Interaction, game_id: int, decision: int) -> None:
        await self._assistance.undo(interaction, game_id, decision)

    @on_click("help")
    async def _accept_help(
        self, interaction: Interaction, game_id: int, decision: int, wanted: str
    ) -> None:
        await self._assistance.confirm(interaction, game_id, decision, wanted)

    @on_click("rematch")
    async def _rematch(self, interaction: Interaction, game_id: int) -> None:
        await self._rematches.ask(interaction, await self.clicks.session(interaction, game_id))


def game_cogs(bot: Parlour) -> dict[str, GameCog]:
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}
