"""The pages of a puzzle: the puzzle itself, a marked attempt, and hints after an attempt."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random

from bot.words.text import Text, Words, joined, lines, plural, say
from cogs.groups.pages import Address, Illustration, Page, PageKind, possible_puzzles
from cogs.groups.tutor.figures import attempted, progress
from cogs.groups.tutor.fitting import heading
from cogs.groups.tutor.lessons import hint_page
from cogs.groups.tutor.solved import SOLVE_SECONDS, verdict_on
from cogs.groups.words.notation import Notation, group_name
from engines.groups.errors import BadTable
from engines.groups.export import as_text
from engines.groups.likeness import gives_away
from engines.groups.options import Difficulty, Labels
from engines.groups.reading.reader import read
from engines.groups.solver import TableVerdict, solve
from engines.groups.table import GroupTable, blanks
from engines.groups.teaching.attempts import read_attempt, with_clues
from engines.groups.teaching.classwork import key_from
from engines.groups.teaching.puzzles import MarkedAttempt, make_puzzle, mark_attempt


def new_puzzle(order: int, difficulty: Difficulty, seed: int) -> tuple[str, Page]:
    """Return a new puzzle's text, for storing, and its page."""
    puzzle = make_puzzle(order, difficulty, Random(seed))
    text = as_text(puzzle.labels, puzzle.cells)
    return text, puzzle_page(verdict_on(text, Labels.PLAIN), Address(PageKind.PUZZLE))


def puzzle_page(verdict: TableVerdict, address: Address) -> Page:
    table = verdict.table
    task = plural(
        "Fill in the {count} blank so that this is a group. There is exactly one way.",
        "Fill in the {count} blanks so that this is a group. There is exactly one way.",
        blanks(table.cells),
    )
    text = lines(heading(say("A puzzle of order {order}", order=table.order)), task)
    return Page(address, text, (progress(verdict, table.cells),))


def check_attempt(puzzle: str, attempt: str) -> tuple[Page, bool]:
    """The marked attempt, and whether it solves the puzzle. Raises `BadTable`."""
    verdict, marks = _marked(puzzle, attempt)
    if marks.changed:
        title, advice = say("Not marked yet"), clues_put_back(marks)
    elif marks.wrong:
        title = plural(
            "Not yet: {count} wrong cell", "Not yet: {count} wrong cells", len(marks.wrong)
        )
        advice = _look_again(verdict, marks)
    elif marks.missing:
        title = say("Right so far")
        advice = plural(
            "That leaves {count} cell to fill.", "That leaves {count} cells to fill.", marks.missing
        )
    else:
        title = say("Solved!")
        advice = say(
            "Every cell is right. The group is {group}.", group=group_name(verdict.groups[0])
        )
    picture = attempt_picture(verdict.table, marks)
    text = lines(heading(title), advice)
    page = Page(Address(PageKind.PUZZLE), text, (picture,), is_wrong=bool(marks.wrong))
    return page, marks.is_solved


def attempt_picture(puzzle: GroupTable, marks: MarkedAttempt) -> Illustration:
    if marks.changed:
        meaning = say("Gold corners mark the clues that I put back.")
        return attempted(puzzle, marks.grid, marks.changed, meaning)
    return attempted(puzzle, marks.grid, marks.wrong, say("Gold corners mark the wrong cells."))


def clues_put_back(marks: MarkedAttempt) -> Text:
    return plural(
        "You changed {count} clue. Clues are fixed, so I put it back and marked nothing. "
        "Look over the table and send it again.",
        "You changed {count} clues. Clues are fixed, so I put them back and marked nothing. "
        "Look over the table and send it again.",
        len(marks.changed),
    )


def to_carry_on(puzzle: str, attempt: str) -> str:
    """The text to reopen an attempt with, with any lost clue put back. It needs no worker."""
    table = read(puzzle)
    with suppress(BadTable):
        typed = read_attempt(attempt, table)
        if (whole := with_clues(typed, table)) != typed:
            return as_text(table.labels, whole)
    return attempt


def given_away(tables: Sequence[GroupTable], puzzles: Mapping[int, str]) -> list[int]:
    """The ids of the puzzles that an answer about any of these tables would help with."""
    return [
        puzzle_id
        for puzzle_id, text in puzzles.items()
        if any(gives_away(table, _stored_puzzle(text)) for table in tables)
    ]


@lru_cache(maxsize=4096)
def _stored_puzzle(text: str) -> GroupTable:
    """Every answer is compared with all of a server's open puzzles, so each is read only once."""
    return read(text)


def hint_after(puzzle: str, attempt: str, address: Address) -> Page:
    """A hint that starts from the cells that the attempt has right."""
    return replace(_hint_after(puzzle, attempt, address), judged=possible_puzzles([read(puzzle)]))


def _hint_after(puzzle: str, attempt: str, address: Address) -> Page:
    try:
        _, marks = _marked(puzzle, attempt)
    except BadTable:
        # The attempt is stored as typed, and the reader may have become stricter since.
        return hint_page(verdict_on(puzzle, Labels.PLAIN), address)
    preface: list[Words] = [say("This goes on from your last answer.")]
    if marks.wrong:
        preface.append(
            plural(
                "I left out its {count} wrong cell.",
                "I left out its {count} wrong cells.",
                len(marks.wrong),
            )
        )
    rest = solve(marks.rest, Labels.PLAIN, SOLVE_SECONDS)
    return hint_page(
        rest, address, joined(" ", preface) if address.page <= 0 and not marks.changed else None
    )


def _marked(puzzle: str, attempt: str) -> tuple[TableVerdict, MarkedAttempt]:
    verdict = verdict_on(puzzle, Labels.PLAIN)
    typed = read_attempt(attempt, verdict.table)
    return verdict, mark_attempt(typed, verdict.table, key_from(verdict).grid)


def _look_again(verdict: TableVerdict, marks: MarkedAttempt) -> Text:
    row, column = map(Notation(verdict.table).element, min(marks.wrong))
    return say("Look again at row {row}, column {column}.", row=row, column=column)
