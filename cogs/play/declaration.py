"""The parts of a game's declaration that other features read. `GameCog` adds the rest."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from bot.words.text import Text, Words
from bot.workers.warming import start_warming
from cogs.common.feature import Feature
from cogs.puzzles.puzzle import Puzzle
from engines.game import Options
from storage.tables.puzzles import NewPuzzle

STANDARD = "standard"
RANDOM_OPENINGS = "random openings"
DEFAULT_HANDS = 4


class Pastime(Feature):
    """What games have in common with group tables, which have a puzzle but are no game."""

    title: ClassVar[Text]
    puzzle_kind: ClassVar[type[Puzzle] | None] = None
    """Feeds the daily puzzles and `/learn`."""
    engine: ClassVar[str | None] = None
    """The package in `engines` whose compiled code it needs, which is loaded at start-up."""
    self_check: ClassVar[Callable[[], bool] | None] = None
    """Whether the engine gives a known answer. `parlour doctor` calls this."""

    async def cog_load(self) -> None:
        if self.engine:
            start_warming(self.engine)


@dataclass(frozen=True, slots=True)
class Debrief:
    """What a review found in one person's play."""

    loss: float
    """How much they gave away, in the game's own unit."""
    themes: Sequence[str]
    """The theme of each mistake that has one, with repeats."""
    puzzles: Sequence[NewPuzzle] = ()
    """The mistakes that should come back as puzzles, worst first."""


class TournamentFormat:
    """How a game's tournaments are played. The default is in pairs, with one game a round."""

    at_tables = False
    """If true, a round is played at tables of four that all get the same deals."""
    games_each = 1
    """How many games a pair plays in a round. Sides are swapped for a second game."""
    variants: tuple[str, ...] = (STANDARD,)
    """What the `rules` option of `/tournament create` may be."""

    def options(self, house: Options, variant: str | None, hands: int | None) -> Options:
        """The options of every game in a tournament. `house` holds the server's default rules."""
        return {}

    def random_opening(self, rng: Random) -> Options:
        """More options for one round's games, if `variants` has `RANDOM_OPENINGS`."""
        raise NotImplementedError

    def rules_in_words(self, options: Options) -> Sequence[Words]:
        """What the sign-up says is played, if the game's title is not enough."""
        return ()

    def note_on_totals(self, options: Options) -> Text | None:
        """What the standings should say of how a table's totals are counted."""
        return None


def require_parts(declared: type, base: type) -> None:
    """Check that a class has each attribute that `base` annotates, and no abstract method."""
    missing = [name for name in inspect.get_annotations(base) if not hasattr(declared, name)]
    for name, method in inspect.getmembers(declared):
        if getattr(method, "__isabstractmethod__", False):
            missing.append(name)
    if missing:
        raise TypeError(f"{declared.__name__} lacks `{missing[0]}`. See docs/adding-a-game.md.")
