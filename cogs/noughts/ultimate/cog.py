"""Ultimate's clicks and screens. Its commands are `/noughts play` and `/noughts brain`."""

from collections.abc import Collection, Sequence

from cachetools import LRUCache

from bot.client import Parlour
from bot.refusals import Refusal, UnknownComponent
from bot.screens.screen import Block, Choice, Screen, component_id, screen
from bot.sessions import actions
from bot.sessions.scene import Scene
from bot.sessions.session import Session
from bot.words.text import markup, number, say
from cogs.common.fair_play import may_judge
from cogs.common.feature import makes_a_move, on_click
from cogs.common.replies import Interaction, defer, reply, server_of
from cogs.noughts import grid
from cogs.noughts.grid_cog import SHOW_ANYWAY, GridCog
from cogs.noughts.ultimate import screens
from cogs.noughts.ultimate.brain import brain
from cogs.noughts.ultimate.game import UltimateGame
from cogs.noughts.ultimate.lessons import UltimatePuzzle
from cogs.noughts.words import place
from engines.noughts.notation import cell_name, tokens_of
from engines.noughts.symmetry import cells_apart
from engines.noughts.ultimate.notation import move_name, read_move
from engines.noughts.ultimate.opinions import RatedMove, rate_moves
from engines.noughts.ultimate.rules import Ultimate
from storage.tables import ultimate
from storage.tables.games import DIRECT_MESSAGES

_CHOICES_IN_MEMORY = 10_000
_COMMON_OPENING = 6
"""Two games may share this many moves by chance."""
_SMALL_CHANGE = 2


class UltimateCog(GridCog):
    game_class = UltimateGame
    game: UltimateGame
    engine = "noughts"
    puzzle_kind = UltimatePuzzle
    brain_id = component_id("ultimate", "brain")
    emoji = "🧩"
    short_title = say("Ultimate")
    how_to_play = say(
        "There are nine small boards. Three in a row wins a board, and three boards in a row win "
        "the game.\n\n"
        "**The cell that you take sends your opponent to the board in the same place.** If that "
        "one is won or full, they may play in any open board.\n\n"
        "The nine buttons are the cells of the board with the gold frame. With a free choice, tap "
        "a board and then a cell.\n\n"
        "**The Learner** began knowing nothing, and goes on learning from every finished game "
        "for months. `/noughts brain board:ultimate` shows how it is getting on, and "
        "lets you play its past selves."
    )
    help_picture = screens.HELP_PICTURE

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._picked: LRUCache[tuple[int, int], int] = LRUCache(_CHOICES_IN_MEMORY)
        """The board picked in a free choice, by game and decision. A restart forgets it."""

    async def cog_load(self) -> None:
        await super().cog_load()
        await self.game.follow_yardstick()
        learner = self.game.learner
        for chore in (learner.catch_up, learner.be_measured, self.game.follow_yardstick):
            self.bot.housekeeping.add(chore)

    def board(self, scene: Scene[Ultimate]) -> Screen:
        return screens.board(scene, self._picked_in(scene))

    def _picked_in(self, scene: Scene[Ultimate]) -> int | None:
        return self._picked.get((scene.id, max(scene.decisions.values(), default=0)))

    def _boards_in_play(self, scene: Scene[Ultimate]) -> Sequence[int]:
        """The board that the screen names, or on a free choice every open one."""
        picked = self._picked_in(scene)
        return scene.view.playable if picked is None else [picked]

    @on_click("board")
    @makes_a_move
    async def _pick(self, interaction: Interaction, game_id: int, decision: int, at: int) -> None:
        """Pick the board in a free choice. This is not a move, so only the screen changes."""

        def pick(now: Session) -> Session:
            actions.require_turn(now, interaction.user.id, decision)
            if at == screens.NO_BOARD:
                self._picked.pop((game_id, decision), None)
            elif at in now.position.view(None).playable:
                self._picked[game_id, decision] = at
            else:
                raise UnknownComponent
            return now

        await self.clicks.act(interaction, game_id, pick)

    def bears_on(self, studied: Sequence[Ultimate], live: Scene[Ultimate]) -> bool:
        apart = (cells_apart(one.boards, live.view.boards) for one in studied)
        return len(live.view.moves) > _COMMON_OPENING and min(apart, default=81) <= _SMALL_CHANGE

    def read_move(self, scene: Scene[Ultimate], typed: str) -> str:
        return read_move(typed, self._boards_in_play(scene))

    def suggest_moves(self, scene: Scene[Ultimate], typed: str) -> Sequence[Choice]:
        in_play, wanted = self._boards_in_play(scene), "".join(tokens_of(typed))
        return [
            Choice(markup("{} ({} / {})", move_name(move), place(at), place(cell)), move_name(move))
            for move in sorted(scene.view.choices(), key=lambda move: move // 9 not in in_play)
            for at, cell in [divmod(move, 9)]
            if (cell_name(at) + cell_name(cell)).startswith(wanted)
            or ([*in_play] == [at] and cell_name(cell).startswith(wanted))
        ]

    def diagram(self, scene: Scene[Ultimate]) -> Sequence[Block]:
        return [grid.players(scene), screens.picture(scene.view, scene.view.playable)]

    def check_level(self, interaction: Interaction, level: str) -> None:
        if level not in self.game.levels:
            raise Refusal(
                say(
                    "Ultimate has no `{level}` level. Choose `learner`, `easy` or `medium`.",
                    level=level,
                )
            )

    async def ages_kept(self) -> Collection[int]:
        return await self.bot.store.read(ultimate.stages)

    @on_click("brain")
    async def show_brain(self, interaction: Interaction) -> None:
        await defer(interaction, private=True)
        rated = await self._rate_moves(interaction)
        judged, again = [move.state for move in rated], component_id(self.prefix, "brain")
        if not await may_judge(interaction, self.game.name, judged, SHOW_ANYWAY, again):
            return
        read, server_id = self.bot.store.read, server_of(interaction)
        here, own = map(number, await read(ultimate.games_from, server_id, interaction.user.id))
        sources = say("From this server: {here}. From you: {own}.", here=here, own=own)
        if server_id == DIRECT_MESSAGES:
            sources = say("From you: {own}.", own=own)
        games, stages = await read(ultimate.age), await read(ultimate.stages)
        page = brain(games, stages, rated, sources)
        await reply(interaction, screen(*page, *await self.rivals(interaction)))

    async def _rate_moves(self, interaction: Interaction) -> Sequence[RatedMove]:
        """The reader's moves in their latest game.

        A game counts only once it is over, unless it is a casual one against the bot. A move rated
        0 would tell the reader of a threat, and their opponent that there is a win to be found.
        """
        user_id = interaction.user.id
        session = await self.clicks.own_game(interaction)
        if session is None or session.rated or not session.solo or len(session.moves) < 2:
            _, last = await self.last_game(interaction)
            session = await self.bot.sessions.get(last) if last else None
        if session is None or (seat := session.seat_of(user_id)) is None:
            return ()
        player, game = await self.game.learner.player(), session.position.view(None)
        return await self.bot.workers.think.run(rate_moves, player, game, seat)
