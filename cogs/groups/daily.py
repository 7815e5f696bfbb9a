"""The daily group table. An attempt's `moves` are its cells as typed, row by row."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bot.screens.screen import Block, Button, ButtonStyle, component_id, row
from bot.words.text import Text, Words, plural, say, say_as
from bot.workers import Workers
from cogs.daily.puzzle import Puzzle, missed
from cogs.groups import blocks
from cogs.groups.pages import Address, Illustration, Page, PageKind
from cogs.groups.tutor.figures import attempted
from cogs.groups.tutor.puzzles import attempt_picture, clues_put_back
from cogs.groups.tutor.solved import SOLVE_SECONDS
from engines.groups.export import as_text
from engines.groups.likeness import gives_away
from engines.groups.options import Difficulty, Labels
from engines.groups.solver import solve
from engines.groups.table import Grid, GroupTable, freeze
from engines.groups.teaching.attempts import read_attempt
from engines.groups.teaching.classwork import key_from
from engines.groups.teaching.puzzles import MarkedAttempt, make_puzzle, mark_attempt
from storage.tables.daily import Attempt, Status

TABLES = (
    (5, Difficulty.EASY),
    (6, Difficulty.EASY),
    (4, Difficulty.HARD),
    (5, Difficulty.MEDIUM),
    (6, Difficulty.MEDIUM),
    (5, Difficulty.HARD),
    (6, Difficulty.HARD),
)
"""Each one's order, from Monday to Sunday. A larger table is tiresome to type on a phone."""


def generate(weekday: int, seed: int) -> dict[str, Any]:
    table = make_puzzle(*TABLES[weekday], Random(seed))
    solution = key_from(solve(table, Labels.PLAIN, SOLVE_SECONDS)).grid
    return {"labels": table.labels, "given": table.cells, "solution": solution}


class GroupPuzzle(Puzzle):
    kind, emoji, title = "group", "🧮", say("Group table")

    @staticmethod
    async def make(workers: Workers, weekday: int, seed: int) -> dict[str, Any]:
        return await workers.solve.run(generate, weekday, seed)

    @property
    def task(self) -> Text:
        return say(
            "Fill in the table. It has an identity, holds each element once in every row and "
            "column, and obeys (x·y)·z = x·(y·z). There is one way, and it needs no guess."
        )

    def read(self, typed: str) -> Grid:
        """Raises `BadTable`. People can type anything, so it belongs in a worker process."""
        return read_attempt(typed, self._given)

    def fill_in(self, grid: Grid, attempt: Attempt) -> Attempt:
        cells = tuple(str(cell) for cells in grid for cell in cells)
        attempt = replace(attempt, moves=cells, draft="")
        marks = self._marks(attempt)
        if wrong := sorted(marks.wrong):
            return missed(attempt, ",".join(f"{a}.{b}={grid[a][b]}" for a, b in wrong))
        return replace(attempt, status=Status.SOLVED) if marks.is_solved else attempt

    def form_text(self, attempt: Attempt) -> str:
        return attempt.draft or as_text(self._given.labels, self._marks(attempt).grid)

    def position(self, attempt: Attempt) -> list[Block | None]:
        marks = self._marks(attempt)
        remark: Words | None = None
        if marks.changed:
            remark = clues_put_back(marks)
        elif marks.wrong:
            remark = plural(
                "❌ {count} cell is wrong.", "❌ {count} cells are wrong.", len(marks.wrong)
            )
        elif attempt.moves and marks.missing:
            remark = plural(
                "Right so far, with {count} cell to fill.",
                "Right so far, with {count} cells to fill.",
                marks.missing,
            )
        return [*_shown(attempt_picture(self._given, marks)), remark]

    def controls(self, attempt: Attempt) -> list[Block | None]:
        form_id = component_id("daily", "form", self.day)
        return [row(Button(say_as("verb", "Answer"), form_id, ButtonStyle.primary))]

    def bears_on(self, studied: Sequence[GroupTable]) -> bool:
        return any(gives_away(table, self._given) for table in studied)

    def answer(self) -> list[Block | None]:
        return _shown(attempted(self._given, freeze(self.stored["solution"])))

    @property
    def _given(self) -> GroupTable:
        labels = tuple(self.stored["labels"])
        return GroupTable(labels, freeze(self.stored["given"]), spellings=labels)

    def _marks(self, attempt: Attempt) -> MarkedAttempt:
        given, cells = self._given, list(map(int, attempt.moves))
        typed = [cells[start : start + given.order] for start in range(0, len(cells), given.order)]
        return mark_attempt(freeze(typed) or given.cells, given, freeze(self.stored["solution"]))


def _shown(picture: Illustration) -> list[Block | None]:
    return blocks.illustrations(Page(Address(PageKind.PUZZLE), "", (picture,)))
