from random import Random

import pytest

from engines.hearts.cards import DECK, UnreadableCard, format_card, read_card


@pytest.mark.parametrize("text", ["QS", "qs", "Q♠", " q♠\ufe0f ", "♠Q", "Q♤", "ＱＳ"])
def test_the_queen_as_people_type_it(text):
    assert read_card(text) == "QS"


def test_every_card_reads_back_from_its_printed_form():
    assert format_card("TC") == "10♣"
    assert read_card("10c") == "TC"
    assert tuple(read_card(format_card(card)) for card in DECK) == DECK


def test_any_text_is_a_card_or_a_short_refusal():
    rng, cards = Random(0), 0
    for _ in range(3000):
        text = "".join(rng.choices("10qsTc♥ \0ß\ud800", k=rng.choice([0, 1, 2, 2, 3, 200])))
        try:
            cards += 1
            assert read_card(text) in DECK
        except UnreadableCard as refusal:
            cards -= 1
            assert len(str(refusal)) < 150
    assert cards > 0
