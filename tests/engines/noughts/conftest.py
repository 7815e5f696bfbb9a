from functools import cache
from random import Random

import pyspiel
import pytest

from benchmarks.noughts_arena import picking_from, play_out
from engines.noughts.board import legal_cells


@pytest.fixture(scope="session")
def true_values():
    """For every board, its value to the side that has just moved, from OpenSpiel's rules."""
    values = {}

    def solve(state):
        board = str(state).replace("\n", "").replace(".", "-").upper()
        if board not in values:
            values[board] = (
                max(state.returns())
                if state.is_terminal()
                else -max(solve(state.child(cell)) for cell in state.legal_actions())
            )
        return values[board]

    solve(pyspiel.load_game("tic_tac_toe").new_initial_state())
    return values


@pytest.fixture(scope="session")
def random_games():
    @cache
    def games(count, seed=0):
        player = picking_from(legal_cells, Random(seed))
        return [play_out(player, 0, player)[0] for _ in range(count)]

    return games
