"""A group table as a puzzle. An attempt's `moves` are its `Filling`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from bot.refusals import Refusal
from bot.screens.screen import Button, ButtonStyle
from bot.words.text import Text, Words, markup, plural, say, say_as
from bot.workers import Workers
from cogs.common.forms import form_text
from cogs.common.replies import Interaction, accept
from cogs.groups import forms, keypad, screens
from cogs.groups.jobs import TutorJobs
from cogs.groups.tutor import puzzles
from cogs.groups.tutor.figures import attempted
from cogs.groups.words.steps import Sentence
from cogs.puzzles.puzzle import HINT, Blocks, Puzzle, Reaction, SolutionStep, TapId, missed
from engines.groups.export import as_text
from engines.groups.options import Difficulty
from engines.groups.table import BLANK, Grid, GroupTable, Product, freeze, grid_of, products
from engines.groups.teaching.attempts import changed_clues, read_attempt
from engines.groups.teaching.filling import Filling
from engines.groups.teaching.puzzles import TableTheme, solution_of
from storage.tables.puzzles import Attempt, NewPuzzle, Status

_WEEK: Final = (
    (5, Difficulty.EASY),
    (6, Difficulty.EASY),
    (4, Difficulty.HARD),
    (5, Difficulty.MEDIUM),
    (6, Difficulty.MEDIUM),
    (5, Difficulty.HARD),
    (6, Difficulty.HARD),
)


class GroupPuzzle(Puzzle):
    kind, emoji, title = "group", "🧮", say("Group table")
    grades = range(600, 2101)
    themes = {  # noqa: RUF012
        TableTheme.ROWS: say("Rows and columns"),
        TableTheme.INVERSES: say("Inverses"),
        TableTheme.IDENTITY: say("Finding the identity"),
        TableTheme.ASSOCIATIVITY: say("Associativity"),
        TableTheme.CANCELLING: say("Cancelling"),
    }

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        return await workers.solve.run(puzzles.near_grade, grade, seed)

    @classmethod
    async def make_daily(cls, workers: Workers, weekday: int, seed: int) -> NewPuzzle:
        return await workers.solve.run(puzzles.of_order, *_WEEK[weekday], seed)

    @property
    def task(self) -> Text:
        return say(
            "Make it a group: each element once in every row and column, and (x·y)·z = x·(y·z). "
            "There is one way."
        )

    @property
    def given(self) -> GroupTable:
        labels = tuple(self.content["labels"])
        return GroupTable(labels, freeze(self.content["given"]), spellings=labels)

    def position(self, attempt: Attempt) -> Blocks:
        if attempt.status is Status.SOLVED:
            grid = solution_of(self.given)
            solved = screens.picture(attempted(self.given, grid))
            return [replace(solved, caption=""), puzzles.naming(grid)]
        filling = self._filling(attempt)
        wrong = frozenset(cell[:2] for cell in self._wrong(filling) if _was_marked(cell, attempt))
        status = plural("❌ {count} cell is wrong", "❌ {count} cells are wrong", len(wrong))
        return [keypad.picture(self.given, filling, wrong, status if wrong else None)]

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        filling = self._filling(attempt)
        style = ButtonStyle.secondary if BLANK in filling.cells else ButtonStyle.success
        hint = Button(say("Hint"), tap_id(HINT))
        form = Button(say_as("on a keyboard", "Type"), tap_id("form"))
        check = Button(say_as("a table", "Check"), tap_id("check"), style)
        return keypad.keys(self.given, filling, tap_id, hint, form, check)

    def play(self, move: str, attempt: Attempt) -> Attempt:
        filling = self._filling(attempt)
        if move != "check":
            return replace(attempt, moves=filling.press(move).saved, draft="")
        if not (wrong := self._wrong(filling)):
            return attempt if BLANK in filling.cells else replace(attempt, status=Status.SOLVED)
        attempt = self._at(wrong[0][:2], attempt)
        unmarked = [_key(cell) for cell in wrong if not _was_marked(cell, attempt)]
        return missed(attempt, ",".join(unmarked)) if unmarked else attempt

    async def tap(
        self, interaction: Interaction, attempt: Attempt, move: str, tap_id: TapId
    ) -> Reaction | None:
        bot, filling = interaction.client, self._filling(attempt)
        if move == "form":
            text = attempt.draft or as_text(self.given.labels, filling.grid)
            await forms.open_answer_form(interaction, tap_id("typed"), text)
            return None
        if move not in ("typed", HINT):
            remark = self._right_so_far(filling) if move == "check" else None
            return Reaction(partial(self.play, move), remark)
        await accept(interaction)
        if move == HINT:
            return await self._hint(bot.workers, filling)
        typed = form_text(interaction, forms.TABLE)
        jobs = TutorJobs(bot.workers.solve, bot.heavy_work)
        try:
            grid = await jobs.run(read_attempt, typed, self.given)
        except Refusal as why:
            return Reaction(partial(replace, draft=typed), why.words)
        return self._take_typed(grid)

    def _take_typed(self, grid: Grid) -> Reaction:
        """A changed clue suggests that the layout was misread, so then nothing is marked."""
        filling = Filling.of(self.given.cells, list(map(str, sum(grid, ()))))
        fill = partial(replace, moves=filling.saved, draft="")
        if changed := changed_clues(grid, self.given):
            return Reaction(fill, _clues_put_back(len(changed)))
        return Reaction(lambda old: self.play("check", fill(old)), self._right_so_far(filling))

    async def _hint(self, workers: Workers, filling: Filling) -> Reaction:
        """Move to a wrong cell, or else to the next cell that follows, and say why."""
        reason: Words
        if wrong := self._wrong(filling):
            cell, reason = wrong[0][:2], say("This cell is wrong. Nothing can follow from it.")
        elif BLANK in filling.cells:
            so_far = replace(self.given, cells=filling.grid)
            cell, reason = await workers.solve.run(puzzles.next_cell, so_far)
        else:
            return Reaction(partial(self.play, "check"))
        return Reaction(
            lambda old: replace(self._at(cell, old), helped=True), markup("💡 {}", reason)
        )

    async def solution(self, workers: Workers) -> Sequence[SolutionStep]:
        return _Solution(self.given, await workers.solve.run(puzzles.reasons, self.given))

    @classmethod
    async def given_away(
        cls, workers: Workers, studied: Sequence[GroupTable], found: Sequence[Puzzle]
    ) -> list[bool]:
        given = [cls(one.content).given for one in found]
        return await workers.solve.run(puzzles.given_away, studied, given)

    @classmethod
    def posted_names(cls, studied: Sequence[GroupTable]) -> list[str]:
        return [as_text(table.labels, table.cells) for table in studied]

    def _filling(self, attempt: Attempt) -> Filling:
        return Filling.of(self.given.cells, attempt.moves)

    def _at(self, cell: tuple[int, int], attempt: Attempt) -> Attempt:
        filling = self._filling(attempt)
        return replace(
            attempt, moves=replace(filling, hand=cell[0] * filling.order + cell[1]).saved
        )

    def _wrong(self, filling: Filling) -> list[Product]:
        right = solution_of(self.given)
        return [one for one in products(filling.grid) if one.value != right[one.left][one.right]]

    def _right_so_far(self, filling: Filling) -> Text | None:
        is_right = BLANK in filling.cells and not self._wrong(filling)
        return say("✅ Right so far.") if is_right else None


@dataclass(frozen=True)
class _Solution(Sequence[SolutionStep]):
    """A large table has 200 steps, so only the one that is shown is laid out."""

    given: GroupTable
    reasons: list[Sentence]

    def __len__(self) -> int:
        return len(self.reasons)

    def __getitem__(self, at: Any) -> Any:
        step = self.reasons[at]
        filled = [cell for one in self.reasons[: at + 1] for cell in one.fills]
        grid = grid_of(self.given.order, [*products(self.given.cells), *filled])
        picture = screens.picture(attempted(self.given, grid, frozenset(c[:2] for c in step.fills)))
        return SolutionStep([replace(picture, caption="")], step.words)


def _key(cell: Product) -> str:
    return "{}.{}={}".format(*cell)


def _was_marked(cell: Product, attempt: Attempt) -> bool:
    """Only Check reveals a wrong cell. The same slip stays marked, and costs no second try."""
    return any(_key(cell) in miss.split(",") for miss in attempt.misses)


def _clues_put_back(count: int) -> Text:
    return plural(
        "You changed {count} clue. Clues are fixed, so I put it back and marked nothing. "
        "Look over the table and send it again.",
        "You changed {count} clues. Clues are fixed, so I put them back and marked nothing. "
        "Look over the table and send it again.",
        count,
    )
