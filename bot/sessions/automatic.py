"""The steps of a game that no person takes: deals, bots' moves, the end, and the lesson."""

import logging
from contextlib import suppress
from random import Random

from bot.refusals import Busy
from bot.sessions import actions
from bot.sessions.game import Finish, Lesson, Turn
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.workers.warming import all_warm
from engines.game import DEALER
from storage.errors import CannotSave
from storage.tables.games import EventKind

log = logging.getLogger(__name__)


def settle(session: Session, rng: Random) -> Session:
    """Play out a formality, deal if a deal is due, and end the game if it is over."""
    if session.awaited and (formalities := session.position.formalities()):
        session = session.record(EventKind.PLAY_OUT)
        for seat, move in formalities:
            session = session.record(EventKind.MOVE, seat, detail=move)
    while DEALER in session.decisions:
        deal = session.deals[session.deals_made] if session.deals else session.position.deal(rng)
        session = session.record(EventKind.MOVE, DEALER, detail=deal)
    if session.state is not None and not session.ending and not session.decisions:
        return actions.end(session, Ending.PLAYED)
    return session


async def with_light_reply(session: Session, rng: Random) -> Session:
    """Add the reply of bots that need no time, so that one commit stores both moves."""
    if session.bots_to_act and session.game.is_light(session.level) and all_warm():
        with suppress(Busy, CannotSave):  # The move is stored alone, and they are asked again.
            return settle(await play_run(session, rng), rng)
    return session


async def play_run(session: Session, rng: Random) -> Session:
    """Play the bots' moves up to a person's turn or a deal. They are stored and shown together."""
    while seats := session.bots_to_act:
        session = await _play_one(session, seats[0], rng)
    return session


async def _play_one(session: Session, seat: int, rng: Random) -> Session:
    player = session.player(seat)
    # A move that a bot makes for an absent person is not credited to them.
    mover = player if player.level else None
    view = session.position.view(seat)
    people = {at: user_id for at in session.present if (user_id := session.player(at).user_id)}
    level = player.level or session.level
    # Deals need the system's randomness, but for a bot's many draws it is too slow.
    dice = Random(rng.getrandbits(64))
    turn = Turn(view, level, session.options, session.place.server_id, dice, people)
    try:
        return session.record(EventKind.MOVE, seat, mover, await session.game.choose(turn))
    except (Busy, CannotSave):
        raise  # These are temporary, so the engine is asked again at the game's deadline.
    except Exception:
        log.exception("The engine failed in game %d, so a random move is played", session.id)
        move = rng.choice(session.position.legal_moves(seat))
        return session.record(EventKind.FAULT, seat).record(EventKind.MOVE, seat, mover, move)


async def lesson(session: Session) -> Lesson | None:
    """What the game's learner takes from a game that was played to its end."""
    outcome = session.position.outcome()
    assert outcome is not None
    players = tuple(session.player(seat) for seat in range(len(session.seats)))
    view = session.position.view(None)
    finish = Finish(view, outcome.places, players, session.place.server_id, session.options)
    try:
        return await session.game.remember(finish)
    except (Busy, CannotSave):
        raise  # These are temporary, so the last move is refused and can be made again.
    except Exception:
        # Otherwise a bug would refuse the winning move every time, until its player lost on time.
        log.exception("Nothing was learned from game %d, but its result stands", session.id)
        return None
