import pytest

from cli.hearts import notebook
from engines.hearts.knowledge import deduce
from engines.hearts.options import Rules
from engines.hearts.view import View
from tests.engines.hearts.tables import HOUSES, random_states, refused

HAND = "2C 3C 4C 5C 2D 3D 4D 5D 2S 3S 4S QS 2H"


def follow(plays, hand=HAND):
    view = View.before_deal(Rules(passing=False), 0, 1, (0, 0, 0, 0))
    view = notebook.pick_up(view, hand.split())
    for card in plays.split():
        view = notebook.play(view, card)
    return view


@pytest.mark.parametrize("rules", HOUSES)
@pytest.mark.parametrize("seat", [0, 2])
def test_it_arrives_at_the_same_view_as_a_dealt_game(rules, seat):
    games = [game for game in random_states(rules, seat) if game.trick]
    first = games[0].view(seat)
    view = notebook.pick_up(View.before_deal(rules, seat, 1, first.totals), games[0].dealt[seat])
    if first.gave:
        view = notebook.receive(notebook.give(view, first.gave), first.got)
    view = notebook.open_play(view, first.trick.leader)
    assert view == first
    for game in games[1:]:
        view = notebook.play(view, game.view(None).plays()[-1][1])
        assert view == game.view(seat)


@pytest.mark.parametrize(
    ("plays", "reason"),
    [
        ("2C 2C", "already been played"),
        ("2C 3C", "Left's turn, and 3♣ is in your hand"),
        ("2C 6D 6C AC KC 3C 7C", "Left cannot hold 7♣: they had no clubs at trick 1"),
        ("2C 6C 7C AC AD 2H", "must follow diamonds"),
        ("2C 6D 7D 8D", "Right cannot play 8♦.*must follow clubs"),
        ("2C AH", "Left cannot play A♥.*first trick"),
    ],
)
def test_an_impossible_card_is_refused_with_the_reason(plays, reason):
    with refused(reason):
        follow(plays)


def test_a_passed_card_can_come_only_from_the_seat_that_got_it():
    view = notebook.pick_up(View.before_deal(Rules(), 0, 3, (0, 0, 0, 0)), HAND.split())
    view = notebook.receive(notebook.give(view, ["5C", "QS", "2H"]), ["AH", "KH", "QH"])
    with refused("you passed 5♣ across"):
        notebook.play(notebook.play(view, "2C"), "5C")


def test_leading_an_unbroken_heart_shows_a_hand_of_hearts():
    view = follow("2C 6C 7C AC AH", HAND.replace("2H", "5S"))
    assert deduce(view).possible[3] == {rank + "H" for rank in "23456789TJQK"}
