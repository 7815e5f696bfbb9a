"""The base of every game's cog: what a game declares, and the clicks that all games share."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from bot.client import Parlour
from bot.refusals import Refusal, Stale, UnknownComponent
from bot.screens.screen import Block, Choice, Menu, Picture, Screen
from bot.sessions import actions
from bot.sessions.game import AnyGame, Game
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.words.text import Text, Words, say
from cogs.common.fair_play import HoldsStakes, Positions, Stake
from cogs.common.feature import makes_a_move, on_click
from cogs.common.replies import Interaction, read_number
from cogs.play import notices, opening
from cogs.play.assistance import Assistance
from cogs.play.clicks import Clicks
from cogs.play.declaration import Debrief, Pastime, TournamentFormat, require_parts
from cogs.play.displays import Displays
from cogs.play.guests import Guests
from cogs.play.opening import Opener, Someone, person
from cogs.play.painter import Painter
from cogs.play.pings import Pings
from cogs.play.rematches import Rematches
from cogs.play.seeks import Seeks
from engines.game import Options
from storage.tables.games import Participant

_COST_OF_HELP = say(
    "That bears on a rated game that you are playing. If you go on, that game can still lower "
    "your rating, but can no longer raise it."
)


class GameCog(Pastime, HoldsStakes):
    """A game's declaration, as docs/adding-a-game.md explains."""

    game_class: ClassVar[type[AnyGame]]
    emoji: ClassVar[str]
    short_title: ClassVar[Text]
    """The game's name on buttons, which by default is its title."""
    how_to_play: ClassVar[Words]
    """The rules, in one screen of `/help`."""
    help_picture: ClassVar[Picture | None] = None
    brain_id: ClassVar[str | None] = None
    """If the game has a learner, the id of a button that shows its brain."""
    tournament: ClassVar[TournamentFormat] = TournamentFormat()
    feats: ClassVar[Mapping[str, Text]] = {}
    """What `/stats` calls each of the counts in the game's outcomes."""
    given_away: ClassVar[Text | None] = None
    """What `/stats` calls the loss in a `debrief`. Only a game that has one sets this."""

    def __init_subclass__(cls, *, abstract: bool = False) -> None:
        """Refuse an incomplete game as it is imported. A base for several games is `abstract`."""
        if abstract:
            return
        if game := getattr(cls, "game_class", None):
            require_parts(game, Game)
            cls.prefix, cls.title = game.name, game.title
            cls.short_title = getattr(cls, "short_title", game.title)
        require_parts(cls, GameCog)
        if not (cls.game_class.seating.for_two or cls.tournament.at_tables):
            raise TypeError(f"{cls.__name__} is not for two, so it must set `tournament`.")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self.game = game = self.game_class(bot.store, bot.workers)
        painter = Painter(self._public, self.private, bot.workers, bot.servers, bot.people)
        pings = Pings(bot.messages, bot.store, bot.servers, bot.people, painter)
        self.displays = Displays(
            bot.messages, bot.outages, bot.sessions, bot.people, painter, pings, bot.clock
        )
        self.clicks = Clicks(game, bot.sessions, self.displays)
        self._seeks = Seeks(bot, game.name, self.displays)
        self.opener = Opener(bot, self.displays, painter, self._seeks)
        self.helpers = [
            self._seeks,
            self.opener,
            Assistance(self.clicks, self.displays, bot.hints, bot.workers.think, self.hint),
            Guests(self.clicks, self.displays),
            Rematches(self.clicks, bot.sessions, self.opener),
        ]
        bot.housekeeping.add(self.displays.forget_idle)
        bot.housekeeping.add(partial(pings.load, game.name), every=math.inf)
        bot.sessions.register(game, self.displays)

    async def open_game(
        self,
        interaction: Interaction,
        level: str | None = None,
        opponent: Someone | None = None,
        *,
        anyone: bool = False,
        rated: bool = True,
        clock: str | None = None,
        seat: int | None = None,
        options: Options | None = None,
    ) -> None:
        """The body of a `play` command. `options` are those that only this game has."""
        options = {**(options or {}), "level": level or self.game.default_level, "rated": rated}
        lobby = opening.draft(interaction, self.game, options, seat, clock)
        if self.game.seating.for_two:
            lobby = opening.with_opponent(interaction, lobby, opponent, level, clock, anyone=anyone)
        await self.opener.open_for(interaction, lobby)

    async def quick_start(self, interaction: Interaction) -> None:
        """Start a game as the `play` command does when it is given no options."""
        await self.open_game(interaction, options=self.usual_options(interaction))

    def usual_options(self, interaction: Interaction) -> Options:
        """The options, of those that only this game has, for someone who has chosen none."""
        return {}

    def lobby(self, scene: AnyScene) -> Screen:
        return notices.invitation(scene)

    @abstractmethod
    def board(self, scene: AnyScene) -> Screen:
        """The public display of a game that has started."""

    def private(self, scene: AnyScene) -> Screen:
        """One person's own display: their hand, or in the text view the board in words."""
        return self.board(scene)

    async def hint(self, scene: AnyScene) -> None:
        """Work out a hint, for the display to show. Only `notices.help_buttons` asks for one."""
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
            if seat is None or (session.help_is_free(seat) and not session.is_tournament_game):
                continue
            if await self.bot.workers.quick.run(self.bears_on, studied, scene_for(session, seat)):
                if session.is_tournament_game:
                    raise Refusal(actions.NO_HELP)
                mark = partial(self._mark_helped, session.id, user_id)
                found.append(Stake(f"game {session.id}", _COST_OF_HELP, mark))
        return found

    async def _mark_helped(self, game_id: int, user_id: int) -> None:
        with suppress(Stale):  # The game has just ended, so there is nothing to give up.
            await self.bot.sessions.apply(game_id, lambda now: actions.accept_help(now, user_id))

    @abstractmethod
    def read_move(self, scene: AnyScene, typed: str) -> str:
        """A move as the log writes it, from what was typed in `/game move`. Raises `Fault`."""

    @abstractmethod
    def suggest_moves(self, scene: AnyScene, typed: str) -> Sequence[Choice]:
        """The seat's legal moves that fit what has been typed. `read_move` gets the value."""

    def moments(self, session: Session) -> int:
        """How many steps a past game is shown in."""
        return len(session.moves) + 1

    @abstractmethod
    def moment(self, session: Session, step: int) -> Sequence[Block]:
        """One step of a past game, for `/game history`."""

    def how_it_ended(self, scene: AnyScene) -> Text:
        return notices.ending_line(scene)

    async def debrief(self, session: Session, player: Participant) -> Debrief | None:
        """Review one person's moves in an ended game, in short jobs on `workers.idle`.

        None if they made too few choices to judge.
        """
        return None

    async def private_stats(self, user_id: int) -> Sequence[Words]:
        """More lines for someone's own `/stats`, which may tell of their play in any server."""
        return ()

    async def learner_news(self) -> Words | None:
        """The lobby's line on a shared learner. It can be shown for days, and must stay true."""
        return None

    def default_menus(self, defaults: Options, id_of: Callable[[str], str]) -> Sequence[Menu]:
        """Menus for `/settings`, if a server may choose the options that this game starts from."""
        return ()

    def changed_defaults(self, defaults: Options, menu: str, picked: Sequence[str]) -> Options:
        raise UnknownComponent

    def _public(self, scene: AnyScene) -> Screen:
        if scene.started:
            return self.board(scene)
        return notices.never_started(scene) if scene.ending else self.lobby(scene)

    @makes_a_move
    async def unknown_click(self, interaction: Interaction, arguments: Sequence[str]) -> None:
        """Show the game as it is now, with buttons that work. A game's number is always first."""
        await self.redraw(interaction, read_number(arguments[0] if arguments else ""))

    async def redraw(self, interaction: Interaction, game_id: int) -> None:
        self.displays.redraw(await self.clicks.act(interaction, game_id, lambda now: now))

    @on_click("start-new")
    async def _start_new(self, interaction: Interaction) -> None:
        await self.quick_start(interaction)

    @on_click("join")
    async def _join(self, interaction: Interaction, game_id: int) -> None:
        joiner = person(interaction.user)
        self._seeks.limit_rejoining(await self.clicks.session(interaction, game_id), joiner.user_id)
        await self.clicks.act(interaction, game_id, lambda now: actions.join(now, joiner))

    @on_click("decline")
    async def _decline(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self.clicks.act(interaction, game_id, lambda now: actions.decline(now, user_id))

    @on_click("move")
    @makes_a_move
    async def move(self, interaction: Interaction, game_id: int, decision: int, move: str) -> None:
        user_id = interaction.user.id
        await self.clicks.act(
            interaction, game_id, lambda now: actions.move(now, user_id, decision, move)
        )


def game_cogs(bot: Parlour) -> dict[str, GameCog]:
    """The running cog of each game in the registry, by the game's name."""
    return {cog.game.name: cog for cog in bot.cogs.values() if isinstance(cog, GameCog)}
