from itertools import pairwise
from random import Random

import pytest

from engines.othello.book import BookEntry
from engines.othello.players import DEFAULT_LEVEL, LEVELS, choose
from engines.othello.rules import Othello
from engines.othello.symmetry import standard_form, turned


def test_the_levels_run_from_greedy_to_8():
    assert list(LEVELS) == ["greedy", *"12345678"]
    assert DEFAULT_LEVEL in LEVELS
    assert LEVELS["8"].limits.seconds <= 2
    numbered = list(LEVELS.values())[1:]
    assert all(lower.impulses > upper.impulses for lower, upper in pairwise(numbered))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_a_game_with_next_to_no_effort(level):
    game, rng = Othello(), Random(0)
    while game.turn is not None:
        game = game.then(choose(game, level, rng, effort=0.0001))
    assert game.outcome() is not None


def test_greedy_flips_the_most(random_game):
    for seed in range(20):
        game = random_game(seed, 30)
        counts = {move: game.then(move).flipped.bit_count() for move in game.choices}
        assert counts[choose(game, "greedy", Random(seed))] == max(counts.values())


def test_a_level_varies_its_games_and_a_seed_repeats_them():
    def opening(seed):
        game, rng = Othello().then("f5"), Random(seed)
        for _ in range(12):
            game = game.then(choose(game, "4", rng))
        return game.transcript

    assert opening(0) == opening(0)
    assert len({opening(seed) for seed in range(10)}) > 7


def test_only_level_8_reads_the_book():
    game = Othello().then("f5")
    poor_reply = "f4"
    advice = BookEntry({turned(poor_reply, standard_form(game.sides)[1][0]): 50.0})
    assert choose(game, "8", Random(0), effort=0.001) != poor_reply
    assert choose(game, "8", Random(0), effort=0.001, book=advice) == poor_reply
    assert choose(game, "7", Random(0), effort=0.001, book=advice) != poor_reply
