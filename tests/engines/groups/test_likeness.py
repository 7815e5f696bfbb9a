from dataclasses import replace
from random import Random

import pytest

from engines.groups.likeness import gives_away
from engines.groups.options import Difficulty
from engines.groups.reading.reader import read
from engines.groups.table import grid_of, products
from engines.groups.teaching.puzzles import make_puzzle


@pytest.fixture(params=[(6, Difficulty.EASY), (8, Difficulty.MEDIUM), (8, Difficulty.HARD)])
def puzzle(request):
    return make_puzzle(*request.param, Random(1)).table


def with_cells(table, cells):
    return replace(table, cells=grid_of(table.order, cells))


def test_a_puzzle_is_recognised_with_a_clue_missing_and_with_its_blanks_guessed(puzzle):
    clues = list(products(puzzle.cells))
    guesses = [(a, b, 0) for a in range(puzzle.order) for b in range(puzzle.order)]
    assert gives_away(with_cells(puzzle, clues[:-1]), puzzle)
    assert gives_away(with_cells(puzzle, [*guesses, *clues]), puzzle)


@pytest.mark.parametrize("seed", range(3))
def test_it_is_recognised_when_renamed_reordered_transposed_and_a_clue_short(puzzle, seed):
    new = Random(seed).sample(range(puzzle.order), puzzle.order)
    cells = [(new[b], new[a], new[value]) for a, b, value in products(puzzle.cells)]
    disguised = replace(with_cells(puzzle, cells[:-1]), labels=tuple("pqrstuvw"[: puzzle.order]))
    assert gives_away(disguised, puzzle)


def test_other_puzzles_and_named_groups_are_left_alone():
    puzzle, *others = (make_puzzle(8, Difficulty.MEDIUM, Random(seed)).table for seed in range(4))
    named = map(read, ("Z8", "D4", "Q8", "Z2 x Z4", "Z2 x Z2 x Z2", "Z7"))
    assert not any(gives_away(table, puzzle) for table in (*others, *named))
