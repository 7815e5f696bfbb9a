from itertools import islice
from random import Random

import pytest

from engines.hearts import scoring, search
from engines.hearts.cards import QUEEN_OF_SPADES
from tests.engines.hearts.tables import HOUSES, random_states


@pytest.mark.parametrize("rules", HOUSES)
def test_a_recorded_play_out_is_the_rest_of_a_hand_by_the_plain_rules(rules):
    for game in islice(random_states(rules, 3), 0, None, 9):
        view = game.view(min(game.to_act()))
        move = game.legal_moves(view.seat)[-1]
        outs = search.Search(view, search.EXPERT, 0.5, Random(0)).play_outs([move], 5)[move]
        for deal in range(5):
            line = outs.line(deal)
            tricks = (*view.tricks, *line)
            assert sorted(card for trick in tricks for card in trick.cards) == sorted(rules.deck)
            assert [trick.winner for trick in line] == list(outs.winners[deal])
            assert [trick.winner for trick in line[:-1]] == [trick.leader for trick in line[1:]]
            taken, shooter = scoring.cards_taken(rules, tricks), scoring.shooter(rules, tricks)
            for seat in rules.seats:
                assert outs.shoots(seat)[deal] == (shooter == seat)
                later = QUEEN_OF_SPADES not in {c for trick in view.tricks for c in trick.cards}
                has_queen = later and QUEEN_OF_SPADES in taken[seat]
                assert outs.takes(seat, QUEEN_OF_SPADES)[deal] == has_queen
            if shooter is None:
                scores = scoring.score_hand(rules, tricks, subtract=False)
                standings = [scoring.standing(rules, score) for score in scores]
                assert list(outs.standings[deal]) == pytest.approx(standings)
