"""The pings that tell people that their clock is running."""

from bot.sessions.session import Session
from bot.words.text import Text, say
from cogs.play.clock_options import timestamp
from cogs.play.displays import Displays
from cogs.play.notices import has_begun

_LOOKED_AWAY_SECONDS = 30


def after_joining(displays: Displays, lobby: Session, session: Session, now: float) -> None:
    """Tell a host who has waited long enough to look away that the game has begun."""
    waited = now - lobby.deadline.running_since if lobby.deadline else 0
    if lobby.in_lobby and session.started and waited > _LOOKED_AWAY_SECONDS:
        displays.ping(session, [session.host], has_begun(session))


def your_turn(displays: Displays, session: Session) -> None:
    assert session.deadline is not None
    # Translators: {when} is shown by Discord as, for example, "in 3 days".
    words = say(
        "It's your turn in {game}, and your time runs out {when}.",
        game=session.game.title,
        when=timestamp(session.deadline.runs_out_at),
    )
    _ping_awaited(displays, session, words)


def last_call(displays: Displays, session: Session, runs_out_at: float) -> None:
    words = session.game.seating.last_call(session.game.title, timestamp(runs_out_at))
    _ping_awaited(displays, session, words)


def _ping_awaited(displays: Displays, session: Session, words: Text) -> None:
    displays.redraw(session)  # They may be idle because the board has been deleted.
    displays.ping(session, map(session.player, sorted(session.awaited)), words, alone=True)
