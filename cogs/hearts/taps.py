"""What a tap on a card, or on Pass, does to the game."""

from bot.refusals import Stale
from bot.sessions import actions, ahead
from bot.sessions.session import Session
from engines.hearts.cards import Card, in_order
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
