"""Seats, hands and tricks in a message's text."""

from collections.abc import Collection, Sequence

from bot.screens.drawing import drawable
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, bold, joined, literal, markup, say, say_as, small
from cogs.play.notices import marked_if_bot, name_of
from engines.hearts.cards import SUIT_SIGNS, SUITS, Card, format_card, format_cards, suit_of
from engines.hearts.tricks import Trick
from engines.hearts.view import FinishedHand, View
from engines.text import cut_short
from storage.tables.games import Participant

LEAVE = say_as("a table", "Leave")
YOU = say_as("seat", "You")

_LONGEST_DRAWN = 13


def marks(scene: Scene[View]) -> str:
    """A sign for each seat where a picture has no room for names: an initial, or else a number."""
    initials = [_drawable_name(scene, one)[:1].upper()[:1] for one in scene.founders]
    return "".join(
        initial if initial.isalpha() and initials.count(initial) == 1 else str(seat + 1)
        for seat, initial in enumerate(initials)
    )


def drawn_name(scene: Scene[View], seat: int) -> str:
    """What a picture calls a seat. `key_to_marks` explains any mark that stands in for a name."""
    name = _drawable_name(scene, scene.player(seat)) or f"[{marks(scene)[seat]}]"
    return cut_short(name, _LONGEST_DRAWN)


def _drawable_name(scene: Scene[View], player: Participant) -> str:
    name = scene.game.name_of(player)
    drawn = drawable(name) if isinstance(name, str) else ""
    return drawn if any(map(str.isalnum, drawn)) else ""


def key_to_marks(scenes: Sequence[Scene[View]]) -> Words:
    unnamed = [
        seat_name(scene, seat)
        for scene in scenes
        for seat in range(len(scene.seats))
        if not _drawable_name(scene, scene.player(seat))
    ]
    return small(joined(" · ", dict.fromkeys(unnamed))) if unnamed else ""


def seat_name(scene: Scene[View], seat: int, players: Sequence[Participant] = ()) -> Words:
    """A seat's mark and its player's name. `players` held the seat one after another."""
    name, *successors = (
        marked_if_bot(one, bold(scene.game.name_of(one))) for one in players or [scene.player(seat)]
    )
    for later in successors:
        name = say("{earlier}, then {later}", earlier=name, later=later)
    return name if scene.text_view else markup("`{}` {}", marks(scene)[seat], name)


def plain_name(scene: Scene[View], seat: int) -> Words:
    return literal(scene.game.name_of(scene.player(seat)))


def names(scene: Scene[View]) -> list[Words]:
    return [plain_name(scene, seat) for seat in scene.view.rules.seats]


def moon_line(players: Scene[View], hand: FinishedHand) -> Text | None:
    if hand.shooter is None:
        return None
    return say("🌙 {name} shot the moon!", name=name_of(players, hand.shooter))


def hand_words(scene: Scene[View], hand: Collection[Card]) -> str:
    """A screen reader gets each card in full."""
    return format_cards(hand) if scene.text_view else by_suit(hand)


def by_suit(hand: Collection[Card]) -> str:
    """`♣ 3 10 K · ♦ 2 9`."""
    ranks = {
        suit: [format_card(one)[:-1] for one in hand if suit_of(one) == suit] for suit in SUITS
    }
    # No-break spaces keep a suit on one line.
    suits = ("\u00a0".join([SUIT_SIGNS[suit], *held]) for suit, held in ranks.items() if held)
    return " · ".join(suits)


def trick_words(names: Sequence[Words], trick: Trick) -> Words:
    plays = [markup("{} {}", names[seat], format_card(one)) for seat, one in trick.plays()]
    cards = joined(", ", plays)
    if not trick.is_complete:
        return markup("{}.", cards)
    if names[trick.winner] == YOU:
        return say("{cards}. You took it.", cards=cards)
    # Translators: {cards} lists who played what: "Ann 2♣, Ember K♣, …".
    return say("{cards}. {name} took it.", cards=cards, name=names[trick.winner])
