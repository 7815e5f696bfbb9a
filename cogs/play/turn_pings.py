"""The pings that tell people that a game is waiting for them."""

from bot.sessions.actions import require_seat
from bot.sessions.session import Session
from bot.words.text import Text, joined, literal, say
from cogs.play.clock_options import timestamp
from cogs.play.displays import Displays
from cogs.play.notices import has_begun

_LOOKED_AWAY_SECONDS = 30


def after_joining(
    displays: Displays, session: Session, user_id: int, *, from_afar: bool = False
) -> None:
    """Tell the people who were waiting that someone has come, or that the game has begun."""
    others = [one for one in session.people.values() if one.user_id != user_id]
    joiner = literal(session.game.name_of(session.player(require_seat(session, user_id))))
    came = say("{name} has joined your game of {game}.", name=joiner, game=session.game.title)
    # Someone whose request has a thread is likely to be looking at the lobby.
    is_elsewhere = from_afar or session.place.channel_id != session.place.home_id
    looked_away = is_elsewhere or session.now - session.opened_at > _LOOKED_AWAY_SECONDS
    if session.called is not None:
        displays.ping(session, others, joined(" ", [came, say("Tap **I'm here** to start.")]))
    elif looked_away and session.started:
        displays.ping(session, others, has_begun(session))
    elif looked_away:
        displays.ping(session, [session.host], came)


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
