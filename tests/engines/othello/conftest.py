from random import Random

import pytest

from engines.othello.rules import Othello


@pytest.fixture(scope="session")
def random_game():
    """A seeded game of blind moves, stopped when `empties` squares are left or it is over."""

    def play(seed, empties=0):
        rng, game = Random(seed), Othello()
        while game.turn is not None and game.empties > empties:
            game = game.then(rng.choice(game.choices))
        return game

    return play


@pytest.fixture(scope="session")
def minimax():
    """A seat's final margin under perfect play, from the plain rules and nothing cleverer."""

    def margin(game, seat):
        if game.turn is None:
            return game.score[seat] - game.score[1 - seat]
        best = max if game.turn == seat else min
        return best(margin(game.then(move), seat) for move in game.choices)

    return margin


@pytest.fixture(scope="session")
def game_with_a_pass(random_game):
    """A game stopped just where someone has had to pass."""
    games = (random_game(seed, empties) for seed in range(100) for empties in range(3, 8))
    return next(game for game in games if game.passed is not None)
