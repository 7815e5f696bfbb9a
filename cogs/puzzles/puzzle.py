"""What a game supplies so that it has daily puzzles, graded puzzles, lessons and mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, TypeAlias

from bot.screens.screen import Block
from bot.words.text import Text, Words
from bot.workers import Workers
from cogs.common.fair_play import Positions
from cogs.common.replies import Interaction
from storage.tables.attempts import AttemptChange
from storage.tables.puzzles import MOST_MISSES, Attempt, NewPuzzle

HINT = "hint"
"""A move that counts as help. Where help costs something, the person is asked first."""

Blocks: TypeAlias = Sequence[Block | None]
TapId: TypeAlias = Callable[[str], str]
"""Gives the id of a control that sends a move. A menu's choice is added to the end of its move."""


@dataclass(frozen=True, slots=True)
class SolutionStep:
    position: Blocks
    reason: Words


@dataclass(frozen=True, slots=True)
class PuzzleLesson:
    theme: str
    """The name under which progress is stored. It has no colon, slash or space."""
    title: Text
    idea: Text
    positions: Sequence[dict[str, Any]]
    """Each puzzle's content."""


@dataclass(frozen=True, slots=True)
class Reaction:
    """What a tap does."""

    change: AttemptChange
    remark: Words | None = None
    """Shown once under the position, such as a hint, or why a typed answer was refused."""


@dataclass(frozen=True)
class Puzzle(ABC):
    kind: ClassVar[str]
    """The game's name in the database and in the fair-play check, which cannot change."""
    emoji: ClassVar[str]
    title: ClassVar[Text]
    grades: ClassVar[range] = range(0)
    """The grades that `make` can aim at. With none, there is no daily puzzle and no stock."""
    lessons: ClassVar[Sequence[PuzzleLesson]] = ()
    themes: ClassVar[Mapping[str, Text]] = {}
    """The names of the themes that have no lesson."""

    content: dict[str, Any]

    @classmethod
    def load(cls, content: dict[str, Any]) -> "Puzzle":
        """A game with several sorts of puzzle picks the subclass here."""
        return cls(content)

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        """Make a puzzle near a grade, in a worker. It carries the game's estimate of its grade."""
        raise NotImplementedError

    @classmethod
    async def make_daily(cls, workers: Workers, weekday: int, seed: int) -> NewPuzzle:
        """Monday is 0, and has the easiest."""
        return await cls.make(workers, 800 + 150 * weekday, seed)

    @property
    @abstractmethod
    def task(self) -> Words: ...

    @property
    def tries(self) -> int:
        """The tries that it says you have. There are fewer if there are fewer answers to try."""
        return MOST_MISSES

    @abstractmethod
    def position(self, attempt: Attempt) -> Blocks:
        """Show where an attempt has got to, with the answer to its last move, right or wrong."""

    @abstractmethod
    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks: ...

    @abstractmethod
    def play(self, move: str, attempt: Attempt) -> Attempt:
        """Take a move, at once and with no side effect. A stale or unknown one changes nothing."""

    async def tap(
        self, interaction: Interaction, attempt: Attempt, move: str, tap_id: TapId
    ) -> Reaction | None:
        """Override this for a tap that needs a worker or a form. None means that it opened a form.

        The interaction has had no answer yet, so acknowledge it before any slow work.
        """
        return Reaction(partial(self.play, move))

    @abstractmethod
    async def solution(self, workers: Workers) -> Sequence[SolutionStep]:
        """One step or more. This is called again each time that someone moves to another step."""

    @property
    def judged(self) -> Positions:
        """The positions that it gives a verdict on, in the form that the fair-play check takes."""
        return ()

    def bears_on(self, studied: Positions) -> bool:
        """Whether a tool's verdict on `studied` would help with it."""
        return False

    @classmethod
    async def given_away(
        cls, workers: Workers, studied: Positions, puzzles: Sequence["Puzzle"]
    ) -> list[bool]:
        """`bears_on` for each puzzle, in a worker."""
        return await workers.quick.run(lambda: [one.bears_on(studied) for one in puzzles])

    @classmethod
    def posted_names(cls, studied: Positions) -> list[str]:
        """The names that exact copies of these positions would have as posted puzzles."""
        return []

    @classmethod
    def theme_names(cls) -> dict[str, Text]:
        return {**cls.themes, **{lesson.theme: lesson.title for lesson in cls.lessons}}

    @classmethod
    def lesson_on(cls, theme: str) -> PuzzleLesson | None:
        return next((lesson for lesson in cls.lessons if lesson.theme == theme), None)


def missed(attempt: Attempt, mistake: str) -> Attempt:
    """Count a mistake, under a key that has no space. One that is repeated counts once."""
    return replace(attempt, misses=(*(one for one in attempt.misses if one != mistake), mistake))
