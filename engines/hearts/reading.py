"""Cards, hands and moves as people type them.

QS   q♠   ♠Q   10h   queen of spades          one card
AS KS 10H   ASKS10H   ['AS', 'KS', 'TH']      a list
♠AKQ ♥T9   S: A K Q H: 10 9   AKQs T9h        ranks grouped by suit
AKQ.T9.753.J8642                              spades, hearts, diamonds, clubs, as in bridge
"""

import re
import unicodedata
from enum import Enum, auto
from itertools import groupby
from typing import Final

from engines.faults import Fault
from engines.hearts.cards import PASS_SIZE, RANKS, SUITS, Card, in_order
from engines.hearts.scoring import ADD, SUBTRACT
from engines.text import cut_short, normalised


class Misreading(Enum):
    NOT_A_CARD = auto()  # text
    SMALL_CARDS = auto()
    NO_SUIT = auto()
    MIXED_ORDER = auto()
    NOT_A_MOVE = auto()  # count


_RANK_WORDS: Final = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE"
_SPELLINGS: Final = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    "10": "T",
    "DEUCE": "2",
    "KNAVE": "J",
    **{suit + end: suit[0] for suit in ("CLUB", "DIAMOND", "SPADE", "HEART") for end in ("S", "")},
    # Some keyboards offer only the hollow signs, or the heart that means love.
    **dict(zip("♣♦♠♥♧♢♤♡❤", "CDSHCDSHH", strict=True)),
    **dict.fromkeys(("OF", "THE", "AND", "HAND", "VOID", "NONE"), ""),
}
_SPELLING: Final = re.compile("|".join(_SPELLINGS))
_WORD: Final = re.compile(r"""[^\s,;:.=/|&+()\[\]{}'"`‘’“”*•·−–—-]+""")
_CARD_PICTURE: Final = re.compile("[\U0001f0a1-\U0001f0de]")
_SEAT_LABEL: Final = re.compile(r"^\W*[NESW]\s*:", re.IGNORECASE)
_DOTTED_SUITS: Final = "SHDC"
_SMALL_CARD: Final = "X"
_LONGEST_QUOTE: Final = 13

_MOON_CHOICES: Final = {
    **dict.fromkeys((ADD, "+"), ADD),
    **dict.fromkeys((SUBTRACT, "sub", "-", "−"), SUBTRACT),
}


def read_move(text: str) -> str:
    """A card, a pass or a moon's choice, in the rules' notation. It may still be illegal."""
    if choice := _MOON_CHOICES.get(_tidy(text).strip(" .!").lower()):
        return choice
    cards = read_cards(text)
    if len(cards) not in (1, PASS_SIZE):
        raise Fault(Misreading.NOT_A_MOVE, count=len(cards))
    return " ".join(in_order(cards))


def read_card(text: str) -> Card:
    try:
        [card] = read_cards(text)
    except ValueError:
        raise _not_a_card(text) from None
    return card


def read_cards(text: str) -> list[Card]:
    """The cards in the order written. Repeats are kept, for the caller to refuse."""
    text = _tidy(text)
    if (cards := _read_dotted(text)) is not None:
        return cards
    words = _words(text)
    if all(map(_has_rank_and_suit, words)):
        return [card for word in words for card in _pair_up(word, text)]
    # Some ranks stand apart from their suit, so the whole text must put its suits on one side.
    suits_first = words[0][0] in SUITS
    if any((word[0] in SUITS) != suits_first for word in words if _has_rank_and_suit(word)):
        raise Fault(Misreading.MIXED_ORDER)
    # In "- ♠ AK ♥ 2 ♦ 3 ♣" the void may be the first suit or the last.
    if suits_first and words[-1] in SUITS and re.match(r"\s*([−–—-]|void|none)", text, re.I):
        raise Fault(Misreading.MIXED_ORDER)
    return _pair_up("".join(words), text)


def _tidy(text: str) -> str:
    return _CARD_PICTURE.sub(_picture_in_words, normalised(text)).strip()


def _picture_in_words(picture: re.Match[str]) -> str:
    name = unicodedata.name(picture[0], picture[0])
    return f" {name.removeprefix('PLAYING CARD').replace(' ', '')} "


def _words(text: str) -> list[str]:
    """Split the text into words, with each rank and suit reduced to one letter."""
    words = []
    for typed in _WORD.findall(text):
        word = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], typed.upper())
        if not set(word) <= {*RANKS, *SUITS, _SMALL_CARD}:
            raise _not_a_card(typed)
        if _SMALL_CARD in word:
            raise Fault(Misreading.SMALL_CARDS)
        words.append(word)
    return [word for word in words if word]


def _read_dotted(text: str) -> list[Card] | None:
    """The hand, if the text is four runs of ranks with dots between them."""
    fields = _SEAT_LABEL.sub("", text).split(".")
    if len(fields) == len(SUITS) + 1 and not fields[-1]:
        fields.pop()  # A full stop.
    if len(fields) != len(SUITS):
        return None
    holdings = ["".join(_words(field)) for field in fields]
    if not set("".join(holdings)) <= set(RANKS):
        return None
    suits = zip(_DOTTED_SUITS, holdings, strict=True)
    return [rank + suit for suit, ranks in suits for rank in ranks]


def _has_rank_and_suit(word: str) -> bool:
    return len({letter in SUITS for letter in word}) == 2


def _pair_up(letters: str, text: str) -> list[Card]:
    """Give each run of ranks the suit before it or, if a rank comes first, the suit after it."""
    suits_first = letters[0] in SUITS
    runs = ["".join(run) for _, run in groupby(letters, SUITS.__contains__)]
    suits, ranks = (runs[::2], runs[1::2]) if suits_first else (runs[1::2], runs[::2])
    if len(ranks) > len(suits):
        raise Fault(Misreading.NO_SUIT)
    # A suit with no ranks is a void in a whole hand. Anywhere else it is a word such as "sad".
    named = "".join(suits)
    if len(named) > len(ranks) and sorted(named) != sorted(SUITS):
        raise _not_a_card(text)
    nearest = -1 if suits_first else 0
    return [rank + suit[nearest] for suit, run in zip(suits, ranks, strict=False) for rank in run]


def _not_a_card(text: str) -> Fault:
    return Fault(Misreading.NOT_A_CARD, text=cut_short(text, _LONGEST_QUOTE))
