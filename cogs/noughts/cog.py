"""`/noughts`."""

from collections.abc import Collection, Sequence
from typing import Literal, cast

from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.screen import Block, Choice, Screen, component_id, screen
from bot.sessions.scene import Scene
from bot.words.text import Words, english, markup, plural, say
from cogs.common.checks import require_allowed_channel, require_moderator, require_server
from cogs.common.fair_play import may_judge
from cogs.common.feature import answered, on_click
from cogs.common.replies import Interaction, defer, reply, server_of, show_privately
from cogs.noughts import past_selves, screens
from cogs.noughts.brain import brain
from cogs.noughts.game import ROOKIE, NoughtsGame, NoughtsTournament, self_check
from cogs.noughts.grid_cog import SHOW_ANYWAY, GridCog
from cogs.noughts.past_selves import LEARNER
from cogs.noughts.rookies import RULE_SUMMARIES, Rookies
from cogs.noughts.ultimate.cog import UltimateCog
from cogs.noughts.words import place
from cogs.play import opening
from cogs.play.game_cog import game_cogs
from cogs.play.opening import Someone
from engines.noughts.board import legal_cells, marks_made
from engines.noughts.notation import cell_name, read_move
from engines.noughts.rules import Noughts
from engines.noughts.solver import losing_chances
from engines.noughts.symmetry import cells_apart
from storage.tables import noughts
from storage.tables.noughts import SHARED

MOST_TRAINING_GAMES = 3_000_000

Board = Literal["classic", "ultimate"]

_LEVELS = {
    LEARNER: "learner: taught by everyone's games",
    ROOKIE: "rookie: this server's own learner",
    "easy": "easy: takes a win, but never blocks",
    "medium": "medium: blocks, but falls for a fork",
    "perfect": "perfect: never loses",
}


class NoughtsCog(GridCog):
    game_class = NoughtsGame
    game: NoughtsGame
    engine = "noughts"
    self_check = staticmethod(self_check)
    tournament = NoughtsTournament()
    emoji = "⭕"
    brain_id = component_id("noughts", "brain", 0)
    short_title = say("Noughts")
    how_to_play = say(
        "Take turns to tap a square. X starts, and three in a row wins, across, down or "
        "diagonally.\n\n"
        "**The Learner** began knowing nothing, and every game that anyone finishes teaches it. "
        "Beat it while you can! `/noughts brain` shows how it is getting on.\n\n"
        "`/noughts play` also offers this server's own `rookie`, three fixed levels, a named "
        "`opponent`, or `anyone` who joins."
    )
    noughts = app_commands.Group(name="noughts", description="Noughts and crosses")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._grown_up = False
        self._examined: int | None = None
        self._rookies = Rookies(
            self.game.learners, bot.store, bot.workers.study, bot.heavy_work, bot.rng
        )
        self.helpers = [*self.helpers, self._rookies]

    @property
    def _ultimate(self) -> UltimateCog:
        """Ultimate has no commands of its own, so this cog passes on `board:ultimate` to it."""
        return cast(UltimateCog, game_cogs(self.bot)[UltimateCog.prefix])

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.housekeeping.add(self._examine)

    async def _examine(self) -> None:
        """Find out whether the learner is unbeatable, which only a new position can change."""
        await self.game.learners.unload_stale()
        memory = (await self.game.learners.get(SHARED)).memory
        if memory.positions_known not in (0, self._examined):
            self._examined = memory.positions_known
            self._grown_up = not any(
                await self.bot.workers.quick.run(losing_chances, memory.policy)
            )

    @GridCog.listener()
    async def on_server_erased(self, server_id: int) -> None:
        self.game.learners.unload(server_id)

    async def learner_news(self) -> Words:
        known = (await self.game.learners.get(SHARED)).memory.positions_known
        games = await self.bot.store.read(noughts.shared_age)
        if not games:
            return say("🧠 The Learner began knowing nothing of noughts. Your games teach it.")
        return plural(
            "🧠 After {games} of noughts, the Learner knows {count} position.",
            "🧠 After {games} of noughts, the Learner knows {count} positions.",
            known,
            games=plural("{count} game", "{count} games", games),
        )

    def board(self, scene: Scene[Noughts]) -> Screen:
        return screens.board(scene, grown_up=self._grown_up)

    def bears_on(self, studied: Sequence[str], live: Scene[Noughts]) -> bool:
        # With under three marks, many boards differ by one cell, so only an exact match counts.
        allowed = 1 if marks_made(live.view.board) >= 3 else 0
        return any(cells_apart([board], [live.view.board]) <= allowed for board in studied)

    def read_move(self, scene: Scene[Noughts], typed: str) -> str:
        return read_move(typed)

    def suggest_moves(self, scene: Scene[Noughts], typed: str) -> Sequence[Choice]:
        return [
            Choice(markup("{} ({})", cell_name(cell), place(cell)), cell_name(cell))
            for cell in legal_cells(scene.view.board)
            if typed.strip().casefold() in cell_name(cell)
        ]

    def diagram(self, scene: Scene[Noughts]) -> Sequence[Block]:
        return screens.diagram(scene)

    def check_level(self, interaction: Interaction, level: str) -> None:
        if level == ROOKIE:
            require_server(interaction)

    async def ages_kept(self) -> Collection[int]:
        return await self.bot.store.read(noughts.ages_kept)

    @noughts.command(description="Play noughts and crosses")
    @app_commands.describe(
        level="Which bot to play; by default the learner",
        side="X, the default, moves first",
        board="Classic, the default, or Ultimate: nine boards in one",
        age="Play the learner as it was after so many games: 0, 10, 100 and so on",
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=text, value=level) for level, text in _LEVELS.items()]
    )
    @opening.play_options(for_two=True)
    @answered
    async def play(
        self,
        interaction: Interaction,
        level: str | None = None,
        opponent: Someone | None = None,
        anyone: bool = False,
        side: Literal["X", "O"] | None = None,
        rated: bool = True,
        board: Board = "classic",
        age: int | None = None,
        clock: str | None = None,
    ) -> None:
        cog: GridCog = self._ultimate if board == "ultimate" else self
        if age is None:
            cog.check_level(interaction, level or LEARNER)
        elif level in (None, LEARNER) and not (opponent or anyone):
            level = past_selves.kept_level(age, await cog.ages_kept())
        else:
            raise Refusal(
                say("`age` picks a past self of the Learner. Leave out the other opponent.")
            )
        seat = "XO".index(side) if side else None
        await cog.open_game(
            interaction, level, opponent, anyone=anyone, rated=rated, clock=clock, seat=seat
        )

    @noughts.command(description="See what the learner knows, and whether it can still be beaten")
    @app_commands.describe(
        of="By default, whichever you are playing, or else the learner",
        board="By default, the one that you are playing on, or played on last",
    )
    @answered
    async def brain(
        self,
        interaction: Interaction,
        of: Literal["learner", "rookie"] | None = None,
        board: Board | None = None,
    ) -> None:
        if of is not None:
            (self._ultimate if board == "ultimate" else self).check_level(interaction, of)
        require_allowed_channel(interaction)
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction)
        playing = await self.clicks.own_game(interaction)
        if board is None and not playing and of != ROOKIE:
            board = await self._latest_board(interaction)
        if board == "ultimate":
            await self._ultimate.show_brain(interaction)
        else:
            rookie = (of or (playing and playing.level)) == ROOKIE
            await self._show_brain(interaction, rookie)

    async def _latest_board(self, interaction: Interaction) -> Board:
        if await self._ultimate.clicks.own_game(interaction):
            return "ultimate"
        ultimate, classic = [await cog.last_game(interaction) for cog in (self._ultimate, self)]
        return "ultimate" if ultimate > classic else "classic"

    @on_click("younger")
    async def _play_younger(self, interaction: Interaction, game_id: int) -> None:
        """Play the oldest past self that is at most a tenth of the age of that game's learner."""
        level = (await self.clicks.session(interaction, game_id)).level
        age = past_selves.age_of(level) or await self.bot.store.read(noughts.shared_age)
        younger = max((one for one in await self.ages_kept() if 10 * one <= age), default=0)
        await self.open_game(interaction, past_selves.level_at(younger))

    @on_click("brain")
    async def _show_brain(self, interaction: Interaction, rookie: int) -> None:
        await defer(interaction, private=True)
        playing = await self.clicks.own_game(interaction)
        learner = await self.game.learners.get(server_of(interaction) if rookie else SHARED)
        progress = await self.bot.store.read(noughts.progress, learner.id, server_of(interaction))
        # The learner's opinion of the reader's board is help, which a tournament does not allow.
        board = None
        if playing and not playing.is_tournament_game:
            board = playing.position.view(None).board
        page, judged = await self.bot.workers.quick.run(brain, learner, progress, board)
        again = component_id(self.prefix, "brain", int(rookie))
        if not await may_judge(interaction, self.game.name, judged, SHOW_ANYWAY, again):
            return
        shown = screen(*page, *([] if rookie else await self.rivals(interaction)))
        # A public answer would also help the opponent, who has not agreed to the cost of help.
        has_a_rival = board and playing and playing.rated and not playing.solo
        await (show_privately if has_a_rival else reply)(interaction, shown)

    @noughts.command(description="Reset this server's rookie and pick how it learns (moderators)")
    @app_commands.describe(rule="How the new rookie learns; by default as the old one did")
    @app_commands.choices(
        rule=[
            app_commands.Choice(name=f"{name}: {english(summary)}"[:100], value=name)
            for name, summary in RULE_SUMMARIES.items()
        ]
    )
    @answered
    async def rookie(self, interaction: Interaction, rule: str | None = None) -> None:
        require_moderator(interaction)
        await self._rookies.ask_to_reset(interaction, rule)

    @noughts.command(description="Show the rookie games between random players (moderators)")
    @app_commands.describe(games="How many; 1,000 by default")
    @answered
    async def train(
        self,
        interaction: Interaction,
        games: app_commands.Range[int, 1, MOST_TRAINING_GAMES] = 1000,
    ) -> None:
        require_moderator(interaction)
        require_allowed_channel(interaction)
        await self._rookies.train(interaction, games)
