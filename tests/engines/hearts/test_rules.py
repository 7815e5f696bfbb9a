import pickle
import re
from dataclasses import replace
from random import Random

import pytest

from benchmarks.hearts import spiel
from bot.words.text import english
from cogs.hearts.words import explain
from engines.game import DEALER, IllegalMove
from engines.hearts.options import Rules
from engines.hearts.reading import Misreading
from engines.hearts.rules import Hearts
from engines.hearts.tricks import BrokenRule
from engines.hearts.view import Phase
from tests.engines.hearts.tables import (
    HOUSES,
    SLAM,
    after,
    dealt,
    random_states,
    refused,
    with_totals,
)

ONE_SUIT_EACH = "/".join(" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDSH")


def slam(**rules):
    """North plays its highest card each time, and the others their lowest."""
    game = dealt(SLAM, **rules)
    while game.trick:
        seat = game.trick.turn
        game = game.play(seat, game.legal_moves(seat)[-1 if seat == 0 else 0])
    return game


@pytest.mark.parametrize("variant", ["standard", "omnibus"])
@pytest.mark.parametrize("lax", [False, True])
def test_random_hands_agree_with_open_spiel(variant, lax):
    rules = Rules(variant, queen_breaks_hearts=not lax, first_trick_points=lax, hands=60)
    referee, game, rng = spiel.load(rules), Hearts(rules), Random(variant)
    while game.to_act():
        game = spiel.referee_hand(referee, game, rng)
    assert len(game.history) == 60


def test_everyone_passes_at_once_and_sees_nothing_until_all_have():
    game = Hearts(Rules()).play(DEALER, ONE_SUIT_EACH)
    assert game.to_act() == {0, 1, 2, 3}
    game = game.play(3, "4H 2H 3H").play(0, "2C 3C 4C").play(2, "QS KS AS")
    assert game.to_act() == {1}
    assert game.view(0).got == () and len(game.view(0).hand) == 10
    with refused("not your turn"):
        game.play(0, "5C 6C 7C")
    game = game.play(1, "2D 3D 4D")
    assert game.view(0).got == ("2H", "3H", "4H")
    assert game.to_act() == {1}, "2♣ leads from wherever it was passed"


def test_passes_go_left_right_across_and_then_stay():
    assert [Rules().direction(n) for n in range(1, 6)] == [
        "left",
        "right",
        "across",
        "hold",
        "left",
    ]
    assert Rules(passing=False).direction(1) == "hold"


@pytest.mark.parametrize(
    ("plays", "card", "reason"),
    [
        ("", "3C", "2♣ leads"),
        ("2C", "5D", "follow clubs"),
        ("2C", "AC", "do not hold A♣"),
        ("2C", "ace", "not a card"),
        ("2C 5C 8C AC", "AH", "until a heart or Q♠"),
    ],
)
def test_a_refusal_says_why(plays, card, reason):
    with refused(reason):
        after(dealt(SLAM, plays), card)


def test_points_stay_off_the_first_trick_unless_there_is_nothing_else():
    game = dealt(ONE_SUIT_EACH, "2C JD", variant="omnibus")
    with refused("first trick"):
        game.play(2, "QS")
    assert len(after(game, "2S").legal_moves(3)) == 13
    assert "QS" in dealt(ONE_SUIT_EACH, "2C 2D", first_trick_points=True).legal_moves(2)


def test_complex_keeps_the_ten_of_clubs_off_the_first_trick_unless_forced():
    assert "TC" in dealt(SLAM, "2C 5C").legal_moves(3)
    assert dealt(SLAM, "2C 5C", variant="complex").legal_moves(3) == ("8C", "9C", "JC")
    bare_ten = ONE_SUIT_EACH.replace("TC", "XX").replace("TD", "TC").replace("XX", "TD")
    assert dealt(bare_ten, "2C", variant="complex").legal_moves(1) == ("TC",)


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ({}, (0, 26, 26, 26)),
        ({"moon_subtracts": True}, (-26, 0, 0, 0)),
        ({"variant": "omnibus"}, (-10, 26, 26, 26)),
        ({"variant": "omnibus", "moon_subtracts": True, "ten_doubles": True}, (-72, 0, 0, 0)),
    ],
)
def test_a_moon(rules, scores):
    game = slam(hands=1, **rules)
    assert game.totals == scores
    assert game.outcome().feats == {"moons": (1, 0, 0, 0)}
    assert game.outcome().places == (1, 2, 2, 2)


def test_a_complex_shooter_chooses():
    game = slam(variant="complex")
    assert (game.phase, game.to_act()) == (Phase.CHOOSING, {0})
    assert game.play(0, "add").totals == (-20j, 13 + 13j, 13 + 13j, 13 + 13j)
    assert game.play(0, "subtract").totals == (26 - 46j, 0, 0, 0)
    with refused("shot the moon"):
        game.play(0, "2C")


def test_the_game_ends_at_the_target_unless_the_lead_is_tied():
    def ends(totals):
        game = with_totals(dealt(SLAM), totals)
        while game.trick:
            seat = game.trick.turn
            game = game.play(seat, game.legal_moves(seat)[-1 if seat == 0 else 0])
        return game.outcome() is not None

    assert ends((0, 74, 0, 0))
    assert not ends((0, 73, 0, 0))
    assert not ends((26, 74, 0, 10))


@pytest.mark.parametrize("rules", HOUSES)
def test_nobody_is_asked_for_a_last_card_or_to_play_for_nothing(rules):
    scoring = {"QS", *(rank + "H" for rank in "23456789TJQKA")}
    scoring |= set() if rules.variant == "standard" else {"JD", "TC"}
    for game in random_states(replace(rules, hands=20), 1, hands=20):
        if game.trick:
            assert len(game.hands[game.trick.turn]) > 1
            assert scoring & set(game.trick.cards).union(*game.hands)


@pytest.mark.parametrize("rules", HOUSES)
def test_a_view_holds_no_hidden_card(rules):
    for game in random_states(rules, 2, hands=2):
        for seat in (*rules.seats, None):
            view = game.view(seat)
            shown = set(re.findall(r"'(\w[CDSH])'", repr(replace(view, history=()))))
            own = () if seat is None else game.hands[seat] + game.passes[seat]
            assert shown <= {card for _, card in view.plays()}.union(own)
    assert hash(pickle.loads(pickle.dumps(view))) == hash(view)


def test_any_text_is_a_move_or_a_refusal():
    rng = Random(3)
    pieces = ["2C", "QS", "AH", "add", " ", " ", "/", "", "♠", "\0", SLAM]
    for game in [Hearts(Rules()), *random_states(Rules("complex"), 3)]:
        for _ in range(30):
            seat, move = rng.randint(-2, 4), "".join(rng.choices(pieces, k=rng.randint(0, 5)))
            try:
                assert game.play(seat, move) != game
            except IllegalMove as refusal:
                assert english(explain(refusal)).endswith(".")


@pytest.mark.parametrize("kind", [*BrokenRule, *Misreading])
def test_every_fault_has_a_sentence(kind):
    assert english(explain(IllegalMove(kind, card="2C", text="x", count=2))).endswith(".")


def test_options_make_a_round_trip_and_ignore_strangers():
    for rules in HOUSES:
        assert Rules.from_options({**rules.to_options(), "level": "easy"}) == rules
    assert Rules.from_options({}) == Rules()


@pytest.mark.parametrize(
    "options", [{"variant": "bridge"}, {"target": 0}, {"hands": True}, {"passing": "no"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match="must be"):
        Rules.from_options(options)
