"""The ways in which a Hearts move can be illegal. `cogs/hearts/words.py` has the sentences."""

from enum import Enum, auto

from engines.game import IllegalMove


class BrokenRule(Enum):
    """The comment beside a kind names the values that its fault carries."""

    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_PASSED = auto()
    BAD_DEAL = auto()
    PASS_THREE = auto()
    PLAY_ONE = auto()
    CHOOSE_MOON = auto()
    NOT_A_CARD = auto()
    NOT_HELD = auto()  # card
    OPENING_LEAD = auto()  # card
    HEARTS_UNBROKEN = auto()  # queen_breaks
    FOLLOW_SUIT = auto()  # suit
    FIRST_TRICK_POINTS = auto()
    FIRST_TRICK_TEN = auto()


class IllegalPlay(IllegalMove):
    """A move that breaks a `BrokenRule`."""
