from random import Random

import pytest

from bot.words.text import english
from cogs.hearts.words import explain
from engines.faults import Fault
from engines.hearts.cards import DECK, format_card
from engines.hearts.reading import read_card, read_cards, read_move
from tests.engines.hearts.tables import refused

HAND = "KS TS 4S AH QH 7H 2H JD 9D TC 8C 5C 3C"
NO_HEARTS = "KS TS 4S JD 9D 8D 7D 6D 2D TC 8C 5C 3C"


@pytest.mark.parametrize(
    "text", ["QS", "qs", "Q♠", " q♠\ufe0f ", "♠Q", "Q♤", "ＱＳ", "the Queen of Spades", "🂭", "Q s"]
)
def test_the_queen_as_people_type_it(text):
    assert read_card(text) == read_move(text) == "QS"


def test_every_card_reads_back_from_its_printed_form():
    assert format_card("TC") == "10♣"
    assert tuple(read_card(format_card(card)) for card in DECK) == DECK


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("10h", "TH"),
        ("ad", "AD"),
        ("Add", "add"),
        (" SUBTRACT. ", "subtract"),
        ("ah, ♠Q and 10c", "TC QS AH"),
        ("♠AKQ", "QS KS AS"),
        ("two of clubs, ace of hearts, ten of diamonds", "2C TD AH"),
        ("ace, king and queen of spades", "QS KS AS"),
    ],
)
def test_a_typed_move(text, move):
    assert read_move(text) == move


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("KT4.AQ72.J9.T853", HAND),
        ("k104 . aq72 . j9 . 10853.", HAND),
        ("S:KT4.AQ72.J9.T853", HAND),
        ("\u202aKT4.AQ72.J9.T853\u202c", HAND),
        ("Hand: KT4.AQ72.J9.T853", HAND),
        ("hand ♠KT4 ♥AQ72 ♦J9 ♣T853", HAND),
        ('"KT4..J98762.T853"', NO_HEARTS),
        ("KT4.-.J98762.T853", NO_HEARTS),
        (".AKQJT98765432..", " ".join(rank + "H" for rank in "AKQJT98765432")),
        ("♠KT4 ♥AQ72 ♦J9 ♣T853", HAND),
        ("♠\ufe0f K 10 4 | ♥\ufe0f A Q 7 2 | ♦\ufe0f J 9 | ♣\ufe0f 10 8 5 3", HAND),
        ("♠K-10-4 ♥— ♦J-9-8-7-6-2 ♣10-8-5-3", NO_HEARTS),
        ("Spades: K, 10, 4\nHearts: void\nDiamonds: J 9 8 7 6 2\nClubs: 10 8 5 3", NO_HEARTS),
        ("s: kt4 h: aq72 d: j9 c: t853", HAND),
        ("S.KT4 H.AQ72 D.J9 C.T853", HAND),
        ("SKT4HDJ98762CT853", NO_HEARTS),
        ("KT4♠ AQ72♥ J9♦ T853♣", HAND),
        ("K 10 4 spades, A Q 7 2 hearts, J 9 diamonds, 10 8 5 3 clubs", HAND),
        ("ks10s4sahqh7h2hjd9d10c8c5c3c", HAND),
        ("K♠10♠4♠ A♥Q♥7♥2♥ J♦9♦ 10♣8♣5♣3♣", HAND),
        ("SKSTS4HAHQH7H2DJD9CTC8C5C3", HAND),
        ("♠KT4 AH QH 7H 2H J9♦ ♣T853", HAND),
        (str(HAND.split()), HAND),
        (str(tuple(HAND.split())).replace("'", "”"), HAND),
    ],
)
def test_a_hand_as_players_write_it(text, hand):
    assert read_cards(text) == hand.split()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Kxx.AQ72.J9.T853", "small card must be named"),
        ("♠K x x ♥AQ72", "small card must be named"),
        ("KT4 AQ72 J9 T853", "no suit"),
        ("KT4.AQ72.J9", "no suit"),
        ("QS K", "no suit"),
        ("♠K 10 4H", "which suit"),
        ("- ♠ AQ72 ♥ J9876 ♦ T853 ♣", "which suit"),
        ("11H", "'11H' is not a card"),
        ("sad", "'sad' is not a card"),
        ("QS KS", "2 cards"),
        ("", "0 cards"),
    ],
)
def test_what_is_not_certain_is_refused(text, reason):
    with refused(reason):
        read_move(text)


def test_any_text_is_cards_or_a_short_refusal():
    rng, cards = Random(0), []
    for _ in range(3000):
        text = "".join(rng.choices("10qsTc♥ .-x\0ß\ud800🂬", k=rng.choice([0, 1, 2, 3, 5, 200])))
        try:
            cards += read_cards(text)
        except Fault as refusal:
            assert len(english(explain(refusal))) < 200
    assert cards and set(cards) <= set(DECK)
