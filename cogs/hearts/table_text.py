"""Seats, hands and tricks in a message's text."""

from collections.abc import Collection, Sequence

from bot.sessions.scene import Scene
from bot.words.text import Text, Words, bold, joined, literal, markup, say, say_as
from cogs.play.notices import name_of
from engines.hearts.cards import SUIT_SIGNS, SUITS, Card, format_card, format_cards, suit_of
from engines.hearts.options import seat_marks
from engines.hearts.tricks import Trick
from engines.hearts.view import View
from storage.tables.games import Participant

LEAVE = say_as("a table", "Leave")


def seat_name(scene: Scene[View], seat: int, players: Sequence[Participant] = ()) -> Words:
    """With the mark that stands for the seat in pictures. `players` held it one after another."""
    name = name_of(scene, seat)
    if players:
        name = _player_name(scene, players[0])
        for later in players[1:]:
            name = say("{earlier}, then {later}", earlier=name, later=_player_name(scene, later))
    mark = seat_marks(len(scene.seats))[seat]
    return name if scene.text_view else markup("`{}` {}", mark, name)


def _player_name(scene: Scene[View], player: Participant) -> Text:
    name = bold(scene.game.name_of(player))
    return markup("{} 🤖", name) if player.level else name


def plain_name(scene: Scene[View], seat: int) -> Words:
    return literal(scene.game.name_of(scene.player(seat)))


def hand_words(scene: Scene[View], hand: Collection[Card]) -> str:
    """`♣ 3 10 K · ♦ 2 9`, or for a screen reader each card in full."""
    if scene.text_view:
        return format_cards(hand)
    ranks = {
        suit: [format_card(one)[:-1] for one in hand if suit_of(one) == suit] for suit in SUITS
    }
    # No-break spaces keep a suit on one line.
    suits = ("\u00a0".join([SUIT_SIGNS[suit], *held]) for suit, held in ranks.items() if held)
    return " · ".join(suits)


def trick_words(scene: Scene[View], trick: Trick) -> Words:
    plays = [
        markup("{} {}", plain_name(scene, seat), format_card(one)) for seat, one in trick.plays()
    ]
    cards = joined(", ", plays)
    if not trick.is_complete:
        return markup("{}.", cards)
    # Translators: {cards} lists who played what: "Ann 2♣, Ember K♣, …".
    return say("{cards}. {name} took it.", cards=cards, name=plain_name(scene, trick.winner))
