"""The daily Othello endgame."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from random import Random
from typing import Any

from bot.words.text import Text, Words, bold, joined, listing, say
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.othello.position import picture
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, SolutionStep
from engines.othello.likeness import comes_near
from engines.othello.puzzles import make_puzzle
from engines.othello.records.boards import read_position, write_position
from engines.othello.rules import BLACK, Othello
from engines.puzzle_trees import Tree, follow
from storage.tables.puzzles import Attempt, NewPuzzle

EMPTIES = (6, 7, 8, 9, 10, 11, 12)
"""From Monday to Sunday."""


def generate(weekday: int, seed: int) -> dict[str, Any]:
    start, tree = make_puzzle(EMPTIES[weekday], Random(seed))
    return {"start": write_position(start), "tree": tree}


def _positions(game: Othello, tree: Tree) -> Iterator[Othello]:
    """Each position in which the solver has a choice, and those just after each choice."""
    yield game
    for move, (replies, rest) in tree.items():
        yield game.then(move)
        if rest:
            yield from _positions(reduce(Othello.then, replies, game.then(move)), rest)


class OthelloPuzzle(PlayedPuzzle):
    kind, emoji, title = "othello", "⚫", say("Othello")
    grades = range(800, 1701)

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        weekday = round((grade - 800) / 150)
        await warmed("othello")
        return NewPuzzle(
            await workers.think.run(generate, weekday, seed), grade=800 + 150 * weekday
        )

    @property
    def _start(self) -> Othello:
        return read_position(self.content["start"])

    @property
    def task(self) -> Text:
        if self._start.turn == BLACK:
            return say("You are Black. Only one first move wins: find it, and play the game out.")
        return say("You are White. Only one first move wins: find it, and play the game out.")

    def position(self, attempt: Attempt) -> Blocks:
        line, _ = follow(self.tree, attempt.moves)
        game = reduce(Othello.then, line, self._start)
        score = f"{max(game.score)}–{min(game.score)}"
        ending = say("You win, {score}.", score=score) if game.turn is None else None
        return [picture(game), joined(" ", [self._latest(attempt, line), ending])]

    def _latest(self, attempt: Attempt, line: list[str]) -> Words | None:
        if not attempt.moves:
            return None
        move = attempt.moves[-1]
        if replies := line[line.index(move) + 1 :]:
            return say("You played {move}, and I played {mine}.", move=move, mine=listing(replies))
        return say("You played {move}, and I have no move.", move=move)

    def bears_on(self, studied: Sequence[Othello]) -> bool:
        return comes_near(studied, _positions(self._start, self.tree))

    @property
    def judged(self) -> Sequence[Othello]:
        return list(_positions(self._start, self.tree))

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        games = accumulate(self.best_line, Othello.then, initial=self._start)
        return [
            SolutionStep([picture(game, move)], bold(move))
            for game, move in zip(games, self.best_line, strict=False)
        ]
