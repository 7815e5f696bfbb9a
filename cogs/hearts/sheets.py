"""Pictures laid out as grids: everyone's cards, a run of tricks, and who probably holds what."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Final

from PIL import Image

from bot.screens.drawing import BAIZE, GOLD, GROUND, INK, MUTED, PANEL, PAPER, png
from cogs.hearts import sprites
from cogs.hearts.sprites import SEAT_COLOURS, ink, place
from engines.hearts.advice import Odds
from engines.hearts.cards import SUIT_SIGNS, Card, Cards, format_card, suit_of
from engines.hearts.tricks import Trick
from engines.hearts.view import FinishedHand

WIDTH: Final = 600
MARGIN: Final = 54
"""Left of a grid, for the seats' markers."""

HELD_CARD: Final = (54, 70)
SMALL_CARD: Final = (76, 48)
CARDS_ACROSS: Final = 10
TRICKS_ACROSS: Final = 7
NUMBER_HEIGHT: Final = 32
CHANCE: Final = (42, 34)


def hands(hand: FinishedHand, marks: str) -> bytes:
    """Each seat's cards after the pass. Those that it received are gold."""
    rows = [_rows(hand.held(seat)) for seat in range(len(hand.dealt))]
    width, height = HELD_CARD
    picture = sprites.blank((WIDTH, sum(len(own) * height + 14 for own in rows)))
    top = 7
    for seat, own in enumerate(rows):
        place(picture, sprites.marker(seat, marks[seat]), (MARGIN // 2, top + height // 2))
        for row in own:
            for column, card in enumerate(row):
                face = sprites.card(card, HELD_CARD, ringed=card in hand.received(seat))
                picture.paste(face, (MARGIN + column * width, top))
            top += height
        top += 14
    return png(picture)


def _rows(held: Cards) -> list[Cards]:
    half = ceil(len(held) / 2)
    return [held] if len(held) <= CARDS_ACROSS else [held[:half], held[half:]]


def tricks(played: Sequence[Trick], marks: str) -> bytes:
    """A numbered column for each trick, and a row for each seat."""
    players, (width, height) = played[0].players, SMALL_CARD
    blocks = ceil(len(played) / TRICKS_ACROSS)
    across = ceil(len(played) / blocks)
    block_height = NUMBER_HEIGHT + players * (height + 2) + 8
    picture = sprites.blank((WIDTH, blocks * block_height))
    for index, trick in enumerate(played):
        block, column = divmod(index, across)
        x, top = MARGIN + column * (width + 1) + width // 2, block * block_height
        place(picture, sprites.lettering(str(index + 1), 24, MUTED), (x, top + 17))
        for seat, card in trick.plays():
            y = top + NUMBER_HEIGHT + seat * (height + 2) + height // 2
            won, led = seat == trick.winner, seat == trick.leader
            face = sprites.chip(format_card(card), SMALL_CARD, ringed=won, notched=led)
            place(picture, face, (x, y))
            if column == 0:
                place(picture, sprites.marker(seat, marks[seat]), (MARGIN // 2, y))
    return png(picture)


def holdings(odds: Odds, seat: int, marks: str) -> bytes:
    """The chance in per cent that each other seat holds each card that `seat` has not seen."""
    players, (width, height) = len(odds[0][1]), CHANCE
    others = [(seat + step) % players for step in range(1, players)]
    suits = [list(cards) for _, cards in groupby(odds, lambda entry: suit_of(entry[0]))]
    block_height = height * players + 12
    picture = sprites.blank((WIDTH, block_height * len(suits)))
    for block, suit in enumerate(suits):
        columns = [[_suit_tile(suit[0][0]), *(seat_tile(one, marks[one]) for one in others)]]
        for card, chances in reversed(suit):
            columns.append([rank_tile(card), *(chance_tile(chances[o], players) for o in others)])
        for column, tiles in enumerate(columns):
            for row, tile in enumerate(tiles):
                picture.paste(tile, (6 + column * width, 6 + block * block_height + row * height))
    return png(picture)


def _suit_tile(card: Card) -> Image.Image:
    return sprites.tile(SUIT_SIGNS[suit_of(card)], CHANCE, 30, ink(card), PAPER)


def seat_tile(seat: int, mark: str) -> Image.Image:
    return sprites.tile(mark, CHANCE, 23, INK, SEAT_COLOURS[seat])


def rank_tile(card: Card) -> Image.Image:
    return sprites.tile(format_card(card)[:-1], CHANCE, 24, ink(card), PAPER)


def chance_tile(chance: float, players: int) -> Image.Image:
    """Brighter for likelier. Only a certainty gets the tick, and only an impossibility the dash."""
    if chance == 0:
        return sprites.tile("–", CHANCE, 23, MUTED, GROUND)
    if chance == 1:
        return sprites.tile("✓", CHANCE, 26, INK, GOLD)
    percent = min(max(round(100 * chance), 1), 99)
    lift = chance * (players - 1)  # 1 when nothing is known.
    colours = (INK, GOLD) if lift >= 1.75 else (PAPER, BAIZE) if lift >= 1.2 else (MUTED, PANEL)
    return sprites.tile(str(percent), CHANCE, 23, *colours)
