"""Choosing cards: by taps in the panel, or by typing into `/game move`."""

from bot.refusals import Stale
from bot.screens.screen import Choice
from bot.sessions import actions, ahead
from bot.sessions.session import Session
from cogs.hearts.panel import moon_ways
from engines.faults import Fault
from engines.hearts.cards import PASS_SIZE, Card, format_card, format_cards, in_order
from engines.hearts.reading import read_cards
from engines.hearts.view import Phase, View


def tap_card(session: Session, user_id: int, turn: int, card: Card) -> Session:
    """During a pass it picks the card or puts it back. After that it plays it, now or ahead."""
    seat = actions.require_seat(session, user_id)
    if not session.started:
        raise Stale
    view: View = session.position.view(seat)
    if card in view.legal and view.phase is Phase.PASSING:
        return ahead.pick(session, user_id, turn, in_order({*session.picks.get(seat, ())} ^ {card}))
    if card in view.hand and view.phase is Phase.PLAYING:
        return ahead.choose(session, user_id, turn, card)
    raise Stale


def pass_picked(session: Session, user_id: int, decision: int) -> Session:
    seat = actions.require_turn(session, user_id, decision)
    return actions.move(session, user_id, decision, " ".join(session.picks.get(seat, ())))


def suggest_moves(view: View, typed: str) -> list[Choice]:
    """A pass is built up a card at a time, since there are too many of them to list."""
    if view.phase is Phase.CHOOSING:
        return [Choice(label, way) for way, label in moon_ways(view).items()]
    picked, begun = _split(typed)
    wanted = PASS_SIZE if view.phase is Phase.PASSING else 1
    offered = view.legal or view.hand  # Off turn, any card may be chosen ahead.
    if not set(picked) <= set(offered) or len(set(picked)) != len(picked):
        return []
    moves = [[*picked, one] for one in offered if one not in picked and _begins(one, begun)]
    if len(picked) >= wanted:
        moves = [picked] if len(picked) == wanted else []
    return [Choice(format_cards(cards), " ".join(cards)) for cards in moves]


def _split(typed: str) -> tuple[list[Card], str]:
    """The cards that are complete, and the beginning of the next."""
    *complete, last = ["", *typed.replace(",", " ").split()]
    for cards, begun in ((typed, ""), (" ".join(complete), last)):
        try:
            return (read_cards(cards) if cards.strip() else []), begun
        except Fault:
            continue
    return [], typed


def _begins(card: Card, begun: str) -> bool:
    return any(begun.upper() in name for name in (card, format_card(card)))
