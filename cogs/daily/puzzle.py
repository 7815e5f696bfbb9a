"""The base of every daily puzzle, and the base of those that are played move by move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.screens.screen import Block, Button, ButtonStyle, component_id, rows
from bot.words.text import Text, Words, bold, listing, say
from bot.workers import Workers
from cogs.common.fair_play import Positions
from engines.puzzle_trees import Tree, follow, good_moves, solution
from storage.tables.daily import Attempt, Status

MOST_MISSES = 3


@dataclass(frozen=True)
class Puzzle(ABC):
    kind: ClassVar[str]
    """The puzzle's name in the database, which cannot change."""
    emoji: ClassVar[str]
    title: ClassVar[Text]

    day: int
    stored: dict[str, Any]

    @staticmethod
    @abstractmethod
    async def make(workers: Workers, weekday: int, seed: int) -> dict[str, Any]:
        """A new puzzle's `stored` form. Monday is 0, and has the easiest."""

    @property
    @abstractmethod
    def task(self) -> Text: ...

    @abstractmethod
    def position(self, attempt: Attempt) -> list[Block | None]:
        """Show the position that an attempt has reached."""

    @abstractmethod
    def controls(self, attempt: Attempt) -> list[Block | None]: ...

    @abstractmethod
    def answer(self) -> list[Block | None]: ...

    def bears_on(self, studied: Positions) -> bool:
        """Whether a tool's verdict on `studied` would help with it. It runs in a thread."""
        return False


def missed(attempt: Attempt, mistake: str) -> Attempt:
    misses = tuple(dict.fromkeys([*attempt.misses, mistake]))
    status = Status.FAILED if len(misses) >= MOST_MISSES else Status.OPEN
    return replace(attempt, misses=misses, status=status)


class PlayedPuzzle(Puzzle):
    """A puzzle solved move by move. A mistake is taken back, so attempts hold only good moves."""

    @property
    def tree(self) -> Tree:
        tree: Tree = self.stored["tree"]
        return tree

    def written(self, move: str) -> str:
        return move

    def written_line(self, moves: list[str]) -> str:
        return " ".join(map(self.written, moves))

    def play(self, step: int, move: str, attempt: Attempt) -> Attempt:
        """A click that is doubled, or on an old message, has the wrong `step` and does nothing."""
        _, choices = follow(self.tree, attempt.moves)
        if step != len(attempt.moves) or move not in choices:
            return attempt
        _, rest = choices[move]
        if rest is None:
            return missed(attempt, f"{step}:{move}")
        status = Status.OPEN if rest else Status.SOLVED
        return replace(attempt, moves=(*attempt.moves, move), status=status)

    def controls(self, attempt: Attempt) -> list[Block | None]:
        step, (_, choices) = len(attempt.moves), follow(self.tree, attempt.moves)
        buttons = [
            Button(
                self.written(move),
                component_id("daily", "move", self.day, self.kind, step, move),
                ButtonStyle.primary,
                disabled=f"{step}:{move}" in attempt.misses,
            )
            for move in choices
        ]
        return [self._refutation(attempt, choices), *rows(buttons)]

    def _refutation(self, attempt: Attempt, choices: Tree) -> Words | None:
        step, _, move = attempt.misses[-1].partition(":") if attempt.misses else ("", "", "")
        if step != str(len(attempt.moves)):
            return None
        replies, _ = choices[move]
        if not replies:
            return say("❌ {move} falls short. Try another.", move=bold(self.written(move)))
        return say(
            "❌ {move} fails to {replies}. Try another.",
            move=bold(self.written(move)),
            replies=listing(map(self.written, replies)),
        )

    @property
    def key_move(self) -> str:
        return good_moves(self.tree)[0]

    def best_line(self) -> Text:
        line, _ = follow(self.tree, solution(self.tree))
        return say(
            "Only {move} works. One way on, with both sides' moves: {line}.",
            move=bold(self.written(self.key_move)),
            line=self.written_line(line),
        )
