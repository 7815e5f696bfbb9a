"""Reading a game that someone has pasted."""

import re
import unicodedata
from typing import Final

from engines.game import IllegalMove
from engines.othello.rules import COLOURS, Othello

LONGEST: Final = 2000
_EXAMPLE: Final = "Write the moves as squares from a1 to h8, such as f5 d6 c3."
_TOKEN: Final = re.compile(
    r"""
      (?P<move>   [a-h][1-8] (?! [0-9]{1,2} (?! [0-9.)] ) ) )  # f52.d6 is two moves; a10 is none
    | (?P<pass>   pass(?:es)? | pa | ps | -- )
    | (?P<filler> [0-9]+ | [-–—→>\s,;.:()\[\]/|`'"“”*_、。] )
    | (?P<other>  [a-z]+[0-9]* | . )
    """,
    re.VERBOSE,
)


class BadTranscript(ValueError):
    """The text is not a game. The message tells the person what is wrong, and where."""


def read_transcript(text: str) -> Othello:
    """The game in `text`, finished or not.

    Case, spaces, punctuation, move numbers and written passes make no difference. Messages count
    moves as the discs placed, leaving passes out.
    """
    if len(text) > LONGEST:
        raise BadTranscript(f"That is over {LONGEST:,} characters. Paste the moves of one game.")
    game = Othello()
    for token in _TOKEN.finditer(_plain(text)):
        number = len(game.moves) + 1
        if token["move"]:
            try:
                game = game.then(token[0])
            except IllegalMove as why:
                raise BadTranscript(f"Move {number}, {token[0]}, is illegal. {why}") from None
        elif token["pass"] and game.turn is not None and game.passed is None:
            raise BadTranscript(
                f"The pass at move {number} is illegal. "
                f"{COLOURS[game.turn]} could play {game.choices[0]}."
            )
        elif token["other"]:
            raise BadTranscript(f"Move {number}, “{token[0][:12]}”, is not a square. {_EXAMPLE}")
    if not game.moves:
        raise BadTranscript(f"There are no moves in that. {_EXAMPLE}")
    return game


def _plain(text: str) -> str:
    """Lower case, with full-width letters made ordinary and invisible marks dropped."""
    folded = unicodedata.normalize("NFKC", text).lower()
    return "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
