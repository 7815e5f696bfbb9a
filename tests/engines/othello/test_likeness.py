from random import Random

import pytest

from engines.othello.likeness import bears_on
from engines.othello.records import Record
from engines.othello.rules import BLACK, Othello
from engines.othello.symmetry import SYMMETRIES, turned

TIGER = ("f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7")
WIPEOUT = ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")


def line(moves):
    return Record(moves=tuple(moves)).positions


def random_line(seed, length):
    rng, game = Random(seed), Othello()
    while game.choices and len(game.moves) < length:
        game = game.then(rng.choice(game.choices))
    return line(game.moves)


def set_up(discs, seat=BLACK):
    return [Othello.set_up(discs, seat)]


def test_a_game_is_recognised_by_its_moves_or_its_board_but_another_game_is_not():
    live = line(TIGER[:8])
    boards = [line(TIGER[:moves])[-1] for moves in (5, 8, 9, 10)]
    assert all(bears_on(set_up(board.discs, board.turn), live) for board in boards)
    assert all(bears_on(line(TIGER[:moves]), live) for moves in (3, 8, 10))
    assert not any(bears_on(line(moves), live) for moves in ((), WIPEOUT, ("f5", "d6", "c5")))


@pytest.mark.parametrize("length", [4, 12, 30, 50])
def test_flipping_any_one_disc_does_not_hide_a_position(length):
    live = random_line(1, length)
    black, white = live[-1].discs
    for disc in (1 << at for at in range(64) if (black | white) >> at & 1):
        changed = set_up((black ^ disc, white ^ disc))
        assert changed[0].turn is None or bears_on(changed, live)


def test_nor_does_turning_the_board_and_swapping_the_colours_as_well():
    live = random_line(2, 30)
    black, white = live[-1].discs
    disc = black & -black

    def image(discs, symmetry):
        names = [f"{'abcdefgh'[at % 8]}{at // 8 + 1}" for at in range(64)]
        moved = (turned(names[at], symmetry) for at in range(64) if discs >> at & 1)
        return sum(1 << names.index(name) for name in moved)

    for symmetry in SYMMETRIES:
        swapped = image(white ^ disc, symmetry), image(black ^ disc, symmetry)
        assert bears_on(set_up(swapped), live)


def test_unrelated_games_and_boards_are_left_alone():
    live = random_line(0, 30)
    for seed in range(1, 20):
        other = random_line(seed, 60)
        assert not bears_on(other, live) and not bears_on(set_up(other[30].discs), live)
