"""The one list of games. Help, tournaments, puzzles, `doctor` and the tests all read it."""

from cogs.groups.cog import Groups
from cogs.hearts.cog import HeartsCog
from cogs.noughts.cog import NoughtsCog
from cogs.noughts.ultimate.cog import UltimateCog
from cogs.othello.cog import OthelloCog
from cogs.play.declaration import Pastime
from cogs.play.game_cog import GameCog

PASTIMES: list[type[Pastime]] = [NoughtsCog, UltimateCog, OthelloCog, Groups, HeartsCog]
"""In the order in which screens list them."""


def games() -> dict[str, type[GameCog]]:
    """Each game's declaration, by its name. `game_cogs` gives those of a running bot."""
    return {one.prefix: one for one in PASTIMES if issubclass(one, GameCog)}
