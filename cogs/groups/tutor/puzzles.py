"""The slow work of a table puzzle: making it, hinting at it and explaining it."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from bot.words.text import Text, Words, joined, say
from cogs.groups.tutor.answers import proof_of
from cogs.groups.tutor.lookup import SOLVE_SECONDS
from cogs.groups.words.notation import group_name
from cogs.groups.words.steps import Narrator, Sentence
from cogs.groups.words.verdicts import hint_sentences
from engines.groups.catalogue.naming import name_of
from engines.groups.group import Group
from engines.groups.likeness import gives_away
from engines.groups.options import Difficulty, Labels
from engines.groups.solver import solve
from engines.groups.table import Grid, GroupTable
from engines.groups.teaching.proof import hint
from engines.groups.teaching.puzzles import TablePuzzle, graded_puzzle, make_puzzle
from storage.tables.puzzles import NewPuzzle


def of_order(order: int, difficulty: Difficulty, seed: int) -> NewPuzzle:
    return _made(make_puzzle(order, difficulty, Random(seed)))


def near_grade(grade: float, seed: int) -> NewPuzzle:
    return _made(graded_puzzle(grade, Random(seed)))


def _made(puzzle: TablePuzzle) -> NewPuzzle:
    content = {"labels": puzzle.table.labels, "given": puzzle.table.cells}
    return NewPuzzle(content, puzzle.theme, puzzle.grade)


def next_cell(table: GroupTable) -> tuple[tuple[int, int], Words]:
    verdict = solve(table, Labels.PLAIN, SOLVE_SECONDS)
    found = hint(verdict, proof_of(verdict), 0)
    assert found.cell
    return found.cell, joined(" ", (one.words for one in hint_sentences(verdict, found)))


@lru_cache(maxsize=8)
def reasons(table: GroupTable) -> list[Sentence]:
    verdict = solve(table, Labels.PLAIN, SOLVE_SECONDS)
    return list(Narrator(verdict).sentences(proof_of(verdict).steps))


def naming(grid: Grid) -> Text:
    return say("The group is {group}.", group=group_name(name_of(Group(grid))))


def given_away(studied: Sequence[GroupTable], puzzles: Sequence[GroupTable]) -> list[bool]:
    return [any(gives_away(table, puzzle) for table in studied) for puzzle in puzzles]
