"""A board's or a panel's picture: the last hand's result, the table and one's own cards."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from PIL import Image

from bot.screens.drawing import BAIZE, GOLD, GROUND, png
from bot.words.languages import Language
from bot.words.text import say
from cogs.hearts import felt, results, sprites
from cogs.hearts.felt import WIDTH, Felt
from cogs.hearts.results import HandResult
from cogs.hearts.sprites import Sketch, place
from engines.hearts.cards import Cards

HELD_CARD: Final = (70, 98)
RAISED_BY: Final = 22

_FAN_HEIGHT = RAISED_BY + HELD_CARD[1] + 6
_KEY_HEIGHT = 44


@dataclass(frozen=True, slots=True)
class Fan:
    """One seat's cards. This is the only part of a picture that is secret."""

    places: Cards
    """In order, with those already played, which leave gaps so that no other card moves."""
    held: Cards
    dimmed: Cards = ()
    raised: Cards = ()
    received: Cards = ()
    giver: str = ""


def draw(
    result: HandResult | None, table: Felt | None, fan: Fan | None, language: Language
) -> bytes:
    """Whichever parts there are, one above another. All three fit a phone only if one is brief."""
    parts = [
        *([results.draw(result, language, brief=bool(table and fan))] if result else []),
        *([felt.draw(table, language)] if table else []),
        # A strip of baize keeps the new hand from being read as part of the last one's result.
        *([sprites.blank((WIDTH, 14), BAIZE)] if result and fan and not table else []),
        *([_draw_fan(fan, language)] if fan else []),
    ]
    picture, top = sprites.blank((WIDTH, sum(part.height for part in parts))), 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return png(picture)


def _draw_fan(fan: Fan, language: Language) -> Image.Image:
    picture = sprites.blank((WIDTH, _FAN_HEIGHT + _KEY_HEIGHT * bool(fan.received)))
    step = min(46, (WIDTH - HELD_CARD[0]) // max(len(fan.places) - 1, 1))
    margin = (WIDTH - HELD_CARD[0] - step * (len(fan.places) - 1)) // 2
    for index, card in enumerate(fan.places):
        if card in fan.held:
            left, top = margin + index * step, 4 + RAISED_BY * (card not in fan.raised)
            face = sprites.held_card(card, HELD_CARD, step, dim=card in fan.dimmed)
            picture.paste(face, (left, top))
            if card in fan.received:
                place(picture, received_mark(), (left + step // 2 + 1, _FAN_HEIGHT + 6))
    if fan.received:
        # Translators: This is drawn under a hand, below the marks on the cards that {name} passed.
        words = say("From {name}", name=fan.giver)
        key = sprites.lettering(sprites.in_font(words, language) or f"← {fan.giver}", 21, GOLD)
        place(picture, key, (WIDTH // 2, _FAN_HEIGHT + 28))
    return picture


@cache
def received_mark() -> Image.Image:
    sketch = Sketch((24, 16), GROUND)
    sketch.polygon([12 + 1j, 22 + 15j, 2 + 15j], GOLD)
    return sketch.finish()
