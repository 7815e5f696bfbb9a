"""Each puzzle is checked by a plain search that shares no code with the one that set it."""

from functools import cache
from itertools import product
from random import Random

import pyspiel
import pytest

from cogs.groups import puzzle as group
from cogs.groups.tutor.puzzles import of_order
from engines.groups.teaching.puzzles import solution_of
from engines.hearts import endings as hearts
from engines.othello import puzzles as othello
from engines.puzzle_trees import good_moves


def margin(state, seat):
    """Plain minimax under OpenSpiel's rules: 1 for a win."""
    if state.is_terminal():
        return state.returns()[seat]
    results = (margin(state.child(action), seat) for action in state.legal_actions())
    if state.current_player() == seat:
        return 1 if any(result == 1 for result in results) else 0
    return 1 if all(result == 1 for result in results) else 0


def refereed(state, moves):
    state = state.clone()
    for move in moves:
        state.apply_action(state.string_to_action(move))
        if state.legal_actions() == [64]:
            state.apply_action(64)
    return state


def check_othello(state, seat, tree):
    assert sorted(tree) == sorted(map(state.action_to_string, state.legal_actions()))
    for move, (replies, rest) in tree.items():
        after = refereed(state, [move, *replies])
        wins = margin(refereed(state, [move]), seat) == 1
        assert wins == (rest is not None) == (margin(after, seat) == 1)
        if wins:
            check_othello(after, seat, rest)


@pytest.mark.parametrize("empties", [6, 7, 8, 9])
def test_one_othello_move_wins_and_every_line_is_right(empties):
    start, tree = othello.make_puzzle(empties, Random(empties))
    assert start.empties == empties
    assert len(good_moves(tree)) == 1 and len(tree) >= 4
    state = refereed(pyspiel.load_game("othello").new_initial_state(), start.moves)
    check_othello(state, start.turn, tree)


def lay(hands, leader, trick, card):
    """The next position, and the points that South has just taken."""
    hands, trick = tuple(hand - {card} for hand in hands), (*trick, card)
    if len(trick) < 4:
        return (hands, leader, trick), 0
    best = max(trick, key=lambda one: (one[1] == trick[0][1], "23456789TJQKA".index(one[0])))
    winner = (leader + trick.index(best)) % 4
    points = sum(13 if one == "QS" else one[1] == "H" for one in trick)
    return (hands, winner, ()), points * (winner == 2)


def playable(hands, leader, trick):
    hand = hands[(leader + len(trick)) % 4]
    return {card for card in hand if trick and card[1] == trick[0][1]} or hand


@cache
def cost(position, card):
    after, points = lay(*position, card)
    best = min if (after[1] + len(after[2])) % 4 == 2 else max
    return points + best((cost(after, one) for one in playable(*after)), default=0)


def check_hearts(position, spare, tree):
    if not tree:
        assert all(cost(position, card) <= spare for card in playable(*position))
        return
    assert set(tree) == playable(*position)
    for card, (replies, rest) in tree.items():
        assert (cost(position, card) <= spare) == (rest is not None)
        after, left = position, spare
        for one in [card, *replies]:
            assert one in playable(*after)
            after, points = lay(*after, one)
            left -= points
        if rest is not None:
            check_hearts(after, left, rest)


@pytest.mark.parametrize(("tricks", "seed"), [(4, 1), (4, 2), (4, 3), (4, 4)])
def test_one_hearts_lead_reaches_the_goal_and_every_line_is_right(tricks, seed):
    start, tree = hearts.set_puzzle(tricks, Random(seed))
    assert len(good_moves(tree)) == 1 and len(tree) == tricks
    check_hearts((tuple(map(frozenset, start.hands)), 2, ()), start.spare, tree)
    cost.cache_clear()


def completions(grid):
    """Every associative Latin square that fits, which is to say every group."""
    every = range(len(grid))
    for a, b, c in product(every, repeat=3):
        if min(ab := grid[a][b], bc := grid[b][c]) >= 0:
            left, right = grid[ab][c], grid[a][bc]
            if min(left, right) >= 0 and left != right:
                return
    options = [
        ({*every} - {*grid[a]} - {row[b] for row in grid}, a, b)
        for a, b in product(every, repeat=2)
        if grid[a][b] < 0
    ]
    if not options:
        yield [tuple(row) for row in grid]
        return
    values, a, b = min(options, key=lambda option: len(option[0]))
    for grid[a][b] in values:
        yield from completions(grid)
    grid[a][b] = -1


@pytest.mark.parametrize("weekday", range(7))
def test_a_group_table_has_one_completion(weekday):
    made = of_order(*group._WEEK[weekday], weekday).content
    solution = solution_of(group.GroupPuzzle(made).given)
    assert list(completions(list(map(list, made["given"])))) == [list(solution)]
