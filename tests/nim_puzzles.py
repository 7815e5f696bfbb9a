"""Puzzles for Nim, which show that `/learn` needs nothing of a game but this class."""

from functools import reduce
from itertools import accumulate
from operator import xor
from random import Random

from bot.words.text import say
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import PuzzleLesson, SolutionStep
from engines.puzzle_trees import follow
from storage.tables.puzzles import NewPuzzle
from tests.nim import Nim, stones
from tests.solving import solution


def after(nim, move):
    return nim.play(nim.turn, move)


def tree_of(nim):
    """A move wins if it leaves heaps whose sizes XOR to 0. The defence takes one stone."""
    tree = {}
    for move in nim.legal_moves(0):
        then = after(nim, move)
        replies = then.legal_moves(1)[:1]
        rest = None if reduce(xor, then.heaps) else tree_of(reduce(after, replies, then))
        tree[move] = replies, rest
    return tree


def content(*heaps):
    return {"heaps": heaps, "tree": tree_of(Nim(heaps))}


class NimPuzzle(PlayedPuzzle):
    kind, emoji, title = "nim", "🪨", say("Nim")
    grades = range(400, 2001)
    task = say("Win from here.")
    lessons = (
        PuzzleLesson(
            "last", say("The last heap"), say("Take it all."), [content(2, 0, 0), content(0, 3, 0)]
        ),
        PuzzleLesson("even", say("Two heaps"), say("Make them even."), [content(1, 4, 0)]),
    )

    @classmethod
    async def make(cls, workers, grade, seed):
        made = await workers.think.run(content, 0, 0, Random(seed).randint(4, 5))
        return NewPuzzle(made | {"seed": seed}, "last", grade)

    @property
    def start(self):
        return Nim(tuple(self.content["heaps"]))

    def position(self, attempt):
        return [stones(reduce(after, follow(self.tree, attempt.moves)[0], self.start))]

    async def solution(self, workers):
        line, _ = follow(self.tree, solution(self.tree))
        games = accumulate(line, after, initial=self.start)
        return [
            SolutionStep([stones(nim)], say("Then {move}.", move=move))
            for nim, move in zip(games, line, strict=False)
        ]

    @property
    def judged(self):
        return [self.start]

    def bears_on(self, studied):
        return self.start in studied
