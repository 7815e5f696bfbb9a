"""A hand is played out exactly when trying every order of play finds one set of scores."""

import pytest

from engines.hearts.options import Rules
from engines.hearts.scoring import score_hand
from tests.engines.hearts.tables import HOUSES, SLAM, dealt, random_states


def possible_scores(game):
    """By the rules alone, with no short cut."""
    if game.trick is None:
        tricks = game.tricks or game.history[-1].tricks
        yield score_hand(game.rules, tricks, subtract=False)
        return
    for card in game.legal_moves(game.trick.turn):
        yield from possible_scores(game.play(game.trick.turn, card))


def has_one_result(game):
    results = possible_scores(game)
    first = next(results)
    return all(result == first for result in results)


@pytest.mark.parametrize("rules", HOUSES)
def test_it_agrees_with_trying_every_line(rules):
    verdicts = []
    for seed in range(12):
        for game in random_states(rules, seed):
            if game.trick and len(game.hands[game.trick.turn]) <= 3:
                verdicts.append(bool(game.formalities()))
                assert verdicts[-1] == has_one_result(game), (seed, game.hands, game.trick)
    assert any(verdicts) and not all(verdicts)


def test_a_leader_with_only_winners_takes_the_rest_however_many_tricks_are_left():
    game = dealt(SLAM, "2C 5C 8C")
    for seat, card in game.formalities():
        game = game.play(seat, card)
    assert game.history[0].scores == (0, 26, 26, 26)


def test_nothing_is_played_out_during_a_pass_or_at_the_start_of_an_ordinary_hand():
    assert not any(game.formalities() for game in list(random_states(Rules(), 0))[:12])
