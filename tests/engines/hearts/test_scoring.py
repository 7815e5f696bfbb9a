import pytest

from engines.hearts.options import Rules
from engines.hearts.scoring import format_score, is_over, places, score_hand
from engines.hearts.tricks import Trick

HEARTS = " ".join(rank + "H" for rank in "23456789TJQKA")
COMPLEX = Rules("complex")


def score(rules, *piles, subtract=False):
    """The scores when each seat in turn has taken these cards."""
    tricks = [Trick(seat, (card,)) for seat, pile in enumerate(piles) for card in pile.split()]
    return score_hand(rules, tricks, subtract=subtract)


def test_the_worked_examples_of_complex_hearts():
    assert score(COMPLEX, "2H 3H 4H 5H 6H QS TC", "JD")[:2] == (-26 + 10j, -10)
    assert score(COMPLEX, f"{HEARTS} QS TC", subtract=True) == (26 - 26j, 0, 0, 0)


def test_the_jack_and_ten_apply_to_the_others_after_a_moon():
    assert score(COMPLEX, f"{HEARTS} QS", "JD", "TC") == (0, 3 + 13j, -26 + 26j, 13 + 13j)
    assert score(Rules(ten_doubles=True), f"{HEARTS} QS", "JD", "TC") == (0, 26, 52, 26)


def test_26_points_are_not_a_moon_without_the_cards():
    assert score(Rules(ten_doubles=True), f"{HEARTS} TC", "QS") == (26, 13, 0, 0)


def test_a_complex_game_ends_beyond_the_circle_and_the_nearest_wins():
    assert not is_over(COMPLEX, (60 + 80j, 1, 2, 3), 5)
    assert is_over(COMPLEX, (-60 - 81j, 1, 2, 3), 5)
    assert not is_over(COMPLEX, (101, 3 + 4j, -5, 9), 5)
    assert places(COMPLEX, (-50, 3 + 4j, -5j, 9)) == (4, 1, 1, 3)


def test_a_game_of_fixed_length_ignores_the_target_and_allows_a_tie():
    assert not is_over(Rules(hands=6), (104, 0, 13, 13), 5)
    assert is_over(Rules(hands=6), (104, 13, 13, 26), 6)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-10, "−10"),
        (13j, "13i"),
        (-26 + 10j, "−26+10i"),
        (26 - 26j, "26−26i"),
        (-0j, "0"),
    ],
)
def test_scores_read_as_people_write_them(value, text):
    assert format_score(value) == text
