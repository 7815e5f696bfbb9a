"""The daily group table. An attempt's `moves` are its cells as typed, row by row."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from bot.refusals import Refusal
from bot.screens.screen import Button, ButtonStyle, row
from bot.words.text import Text, Words, plural, say, say_as
from bot.workers import Workers
from cogs.common.forms import form_text
from cogs.common.replies import Interaction, acknowledge
from cogs.groups import blocks, forms
from cogs.groups.jobs import TutorJobs
from cogs.groups.pages import Address, Illustration, Page, PageKind
from cogs.groups.tutor.figures import attempted
from cogs.groups.tutor.puzzles import attempt_picture, clues_put_back
from cogs.groups.tutor.solved import SOLVE_SECONDS
from cogs.puzzles.puzzle import Blocks, Puzzle, Reaction, SolutionStep, TapId, missed
from engines.groups.export import as_text
from engines.groups.likeness import gives_away
from engines.groups.options import Difficulty, Labels
from engines.groups.solver import solve
from engines.groups.table import Grid, GroupTable, freeze
from engines.groups.teaching.attempts import read_attempt
from engines.groups.teaching.classwork import key_from
from engines.groups.teaching.puzzles import MarkedAttempt, make_puzzle, mark_attempt
from storage.tables.puzzles import Attempt, NewPuzzle, Status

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
    grades = range(800, 1701)

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        weekday = round((grade - 800) / 150)
        return NewPuzzle(
            await workers.solve.run(generate, weekday, seed), grade=800 + 150 * weekday
        )

    @property
    def task(self) -> Text:
        return say(
            "Fill in the table. It has an identity, holds each element once in every row and "
            "column, and obeys (x·y)·z = x·(y·z). There is one way, and it needs no guess."
        )

    def read(self, typed: str) -> Grid:
        """Raises `BadTable`. People can type anything, so it belongs in a worker process."""
        return read_attempt(typed, self._given)

    async def tap(
        self, interaction: Interaction, attempt: Attempt, move: str, tap_id: TapId
    ) -> Reaction | None:
        if move == "form":
            await forms.open_answer_form(interaction, tap_id("typed"), self.form_text(attempt))
            return None
        typed, bot = form_text(interaction, forms.TABLE), interaction.client
        await acknowledge(interaction)
        try:
            grid = await TutorJobs(bot.workers.solve, bot.heavy_work).run(self.read, typed)
        except Refusal as why:
            return Reaction(partial(replace, draft=typed), why.words)
        return Reaction(partial(self.play, " ".join(str(cell) for cells in grid for cell in cells)))

    def play(self, move: str, attempt: Attempt) -> Attempt:
        cells = tuple(move.split())
        attempt = replace(attempt, moves=cells, draft="")
        marks = self._marks(attempt)
        if wrong := sorted(marks.wrong):
            return missed(attempt, ",".join(f"{a}.{b}={marks.grid[a][b]}" for a, b in wrong))
        return replace(attempt, status=Status.SOLVED) if marks.is_solved else attempt

    def form_text(self, attempt: Attempt) -> str:
        return attempt.draft or as_text(self._given.labels, self._marks(attempt).grid)

    def position(self, attempt: Attempt) -> Blocks:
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

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        return [row(Button(say_as("verb", "Answer"), tap_id("form"), ButtonStyle.primary))]

    def bears_on(self, studied: Sequence[GroupTable]) -> bool:
        return any(gives_away(table, self._given) for table in studied)

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        return [SolutionStep(_shown(attempted(self._given, freeze(self.content["solution"]))), "")]

    @property
    def _given(self) -> GroupTable:
        labels = tuple(self.content["labels"])
        return GroupTable(labels, freeze(self.content["given"]), spellings=labels)

    def _marks(self, attempt: Attempt) -> MarkedAttempt:
        given, cells = self._given, list(map(int, attempt.moves))
        typed = [cells[start : start + given.order] for start in range(0, len(cells), given.order)]
        return mark_attempt(freeze(typed) or given.cells, given, freeze(self.content["solution"]))


def _shown(picture: Illustration) -> Blocks:
    return blocks.illustrations(Page(Address(PageKind.PUZZLE), "", (picture,)))
