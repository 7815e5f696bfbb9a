"""The base of the cogs for classic noughts and crosses and for Ultimate."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from bot.refusals import Refusal, UnknownComponent
from bot.screens.paging import and_more
from bot.screens.screen import Block
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.words.text import Words, bold, lines, markup, plural, say, small
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_number, server_of
from cogs.noughts import past_selves, words
from cogs.noughts.past_selves import AGES
from cogs.play.game_cog import GameCog
from engines.game import IllegalMove
from engines.noughts.board import CELLS
from engines.noughts.notation import MoveError, cell_name
from storage.tables import conquerors, noughts
from storage.tables.games import DIRECT_MESSAGES

SHOW_ANYWAY = say("Show it anyway")


class GridCog(GameCog, abstract=True):
    @abstractmethod
    def check_level(self, interaction: Interaction, level: str) -> None:
        """Refuse one of `/noughts play`'s levels that cannot be played here."""

    @abstractmethod
    async def ages_kept(self) -> Collection[int]:
        """The ages at which a snapshot of this board's shared learner was stored."""

    @abstractmethod
    def diagram(self, scene: AnyScene) -> Sequence[Block]:
        """The position without its buttons."""

    def moment(self, session: Session, step: int) -> Sequence[Block]:
        counted = say("Move {number} of {total}", number=step, total=len(session.moves))
        return [*self.diagram(scene_for(session, moves=step)), small(counted)]

    async def last_game(self, interaction: Interaction) -> tuple[float, int]:
        """When this person's last game of this kind in this server ended, and its id or 0."""
        asked = interaction.user.id, server_of(interaction), self.game.name
        return await self.bot.store.read(noughts.last_game, *asked)

    async def rivals(self, interaction: Interaction) -> list[Block]:
        """The end of the shared learner's brain: who here has beaten it, and its past selves."""
        ladder = past_selves.menu(self.game.name, await self.ages_kept())
        if (server_id := server_of(interaction)) == DIRECT_MESSAGES:
            return [ladder]
        found = await self.bot.store.read(conquerors.greatest, server_id, self.game.name)
        return [_conquerors_list(*found), ladder]

    @on_click("past")
    async def _play_past_self(self, interaction: Interaction) -> None:
        level = past_selves.kept_level(chosen_number(interaction, AGES), await self.ages_kept())
        await self.open_game(interaction, level)

    @on_click("taken")
    async def _taken(self, interaction: Interaction, game_id: int, cell: int) -> None:
        if cell not in range(CELLS):
            raise UnknownComponent
        over = (await self.clicks.session(interaction, game_id)).ending
        fault = IllegalMove(
            MoveError.GAME_OVER if over else MoveError.CELL_TAKEN, cell=cell_name(cell)
        )
        raise Refusal(words.explain(fault))


def _conquerors_list(greatest: Sequence[tuple[str, int]], in_all: int) -> Words:
    if not greatest:
        return say("🏅 Beat it, and you join this server's list of its conquerors.")
    entries = (
        plural(
            "{name} beat it when it had learned from {count} game",
            "{name} beat it when it had learned from {count} games",
            age,
            name=bold(name),
        )
        for name, age in greatest
    )
    ranked = (markup("{}. {}", place, entry) for place, entry in enumerate(entries, start=1))
    return lines(say("**🏅 Its conquerors here**"), *ranked, and_more(in_all - len(greatest)))
