from random import Random
from statistics import fmean

import numpy as np
import pytest

from engines.noughts import UltimateLearner
from engines.noughts.remarks import RemarkKind
from engines.noughts.ultimate.fast import network, search
from engines.noughts.ultimate.fast.board import position_after
from engines.noughts.ultimate.memory import NetworkPlayer, UltimateMemory, as_array
from engines.noughts.ultimate.notation import move_name
from engines.noughts.ultimate.opinions import change_of_mind, rate_moves
from engines.noughts.ultimate.rules import Ultimate
from engines.noughts.ultimate.yardstick import Measurement, Uct, play_game, score
from engines.remarks import Remark


@pytest.fixture(scope="module")
def games():
    rng = Random(1)
    return [play_game(Uct(0), Uct(0), rng) for _ in range(100)]


def taught(games, memory=None):
    memory = memory or UltimateMemory.blank()
    for game in games:
        memory = memory.having_learned(game)
    return memory


@pytest.fixture(scope="module")
def grown(games):
    return taught(games)


def test_it_starts_with_no_values(games):
    state, player = Ultimate.replay(games[0].moves[:20]), UltimateMemory.blank().player
    assert {player.prospects(state, move) for move in state.choices()} == {0.5}
    learner = UltimateLearner(seed=1)
    assert {learner.choose([4]) for _ in range(100)} == set(range(36, 45))


def test_a_hundred_games_make_it_much_stronger(grown):
    rng, blank = Random(1), UltimateMemory.blank().player
    assert fmean(score(grown.player, game % 2, blank, rng) for game in range(40)) > 0.8


def test_the_public_learner_learns_and_follows_its_seed(games):
    def self_play(learner):
        moves = []
        while Ultimate.replay(moves).playable:
            moves.append(learner.choose(moves))
        return moves

    one, twin, untaught = (UltimateLearner(seed=3) for _ in range(3))
    one.learn(games[0].moves)
    twin.learn(np.array(games[0].moves))
    assert self_play(one) == self_play(twin) != self_play(untaught)


def test_it_does_not_always_play_the_same_game(grown):
    rng = Random(1)
    assert len({play_game(grown.player, grown.player, rng).moves for _ in range(10)}) > 7


def test_the_search_agrees_with_plain_negamax_over_the_network(games, grown):
    weights = network.network_in(grown.player.weights)

    def negamax(state, depth):
        if not state.playable:
            return 0 if state.winner is None else -(search.WIN + depth)
        if depth:
            return max(-negamax(state.after(move), depth - 1) for move in state.choices())
        position, sums = position_after(as_array(state.moves)), np.zeros(network.UNITS, np.float32)
        network.add_up(weights, position, state.seat_to_move, sums)
        return network.raw_value(weights, position, sums)

    for game, depth in zip(games, [1, 2, 3, 4] * 2, strict=False):
        for moves in (game.moves[:15], game.moves[:-3]):
            move = game.moves[len(moves)]
            found = search.value_of_move(weights, position_after(as_array(moves)), depth, move)
            assert found == pytest.approx(
                -negamax(Ultimate.replay([*moves, move]), depth - 1), abs=1e-4
            )


def test_a_stored_memory_goes_on_exactly_as_it_would_have(games):
    def stored(memory):
        return memory.player.to_bytes(), memory.draft.to_bytes()

    early = taught(games[:3])
    before = stored(early)
    in_one_go = taught(games[3:6], early)
    assert stored(early) == before != stored(in_one_go)
    loaded = UltimateMemory(3, *map(NetworkPlayer.from_bytes, before))
    assert stored(taught(games[3:6], loaded)) == stored(in_one_go)


def test_weights_of_another_size_are_refused():
    with pytest.raises(ValueError, match="but this one is 8 bytes"):
        NetworkPlayer.from_bytes(bytes(8))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([], "not finished"),
        ([40, 40], "Move 2 is 40, but cell 4 of board 4 is already taken"),
        ([40, 0], "Move 2 is 0, in board 0, but it must be in board 4"),
        ([1, 9, 4, 36, 7, 63, 0], "Move 7 is 0, but board 0 is won or full"),
        ([81], "integer from 0 to 80"),
        ([-1], "integer from 0 to 80"),
        ([4.0], "integer"),
        ("40", "integer"),
    ],
)
def test_a_bad_game_is_refused(moves, reason):
    with pytest.raises(ValueError, match=reason):
        UltimateLearner().learn(moves)


def test_nothing_follows_the_end_of_a_game(games):
    with pytest.raises(ValueError, match="game is over"):
        UltimateLearner().choose(games[0].moves)
    with pytest.raises(ValueError, match="after the end"):
        UltimateLearner().learn([*games[0].moves, 0])


@pytest.mark.parametrize("playouts", [10, 100])
def test_the_yardstick_finds_a_player_of_known_strength(playouts):
    measurement = Measurement()
    while not measurement.finished:
        measurement = measurement.after_a_game(Uct(playouts))
    assert playouts / 2 < measurement.playouts < playouts * 2


def test_its_remark_gives_a_moves_rating_before_and_after_the_game(games):
    before = taught(games[:2])
    now = before.having_learned(games[2])
    remark = change_of_mind(before, now, games[2])
    *earlier, move = games[2].moves[: remark.values["move"]]
    old, new = (
        round(100 * one.player.prospects(Ultimate.replay(earlier), move)) for one in (before, now)
    )
    assert (remark.values["old"], remark.values["new"]) == (old, new)
    assert remark.kind == (RemarkKind.THINKS_BETTER if new > old else RemarkKind.THINKS_WORSE)
    assert (remark.values["played"], remark.values["mark"]) == (
        move_name(move),
        "XO"[len(earlier) % 2],
    )
    assert change_of_mind(now, now, games[2]) == Remark(RemarkKind.GAME_COUNTED, {"count": 3})


def test_it_rates_a_missed_win_as_a_mistake(grown):
    one_short = [1, 9, 4, 36, 7, 63, 28, 12, 31, 39, 34, 66, 55, 15, 58, 42]
    missed = rate_moves(grown.player, Ultimate.replay([*one_short, 60]), seat=0)[-1]
    assert (missed.played, missed.favourite, missed.percent(61)) == (60, 61, 100)
    assert missed.cost > 0
