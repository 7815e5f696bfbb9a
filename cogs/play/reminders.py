"""When someone is told that it is their turn."""

from bot.sessions.session import Session
from bot.words.text import Text, say
from cogs.play.clock_options import timestamp
from cogs.play.displays import Displays
from cogs.play.notices import has_begun
from storage.tables.deadlines import RUNNING

_LOOKED_AWAY_SECONDS = 30


class Reminders:
    def __init__(self, displays: Displays) -> None:
        self._displays = displays
        self._told: dict[int, set[int]] = {}
        """For each game, the people who have been told that their private display has lapsed."""

    def after_joining(self, lobby: Session, session: Session, now: float) -> None:
        """Tell a host who has waited long enough to look away that their clock has started."""
        waited = now - lobby.deadline.running_since if lobby.deadline else 0
        if lobby.in_lobby and session.started and waited > _LOOKED_AWAY_SECONDS:
            self._displays.ping(session, [session.host], has_begun(session))

    def your_turn(self, session: Session) -> None:
        assert session.deadline is not None
        # Translators: {when} is shown by Discord as, for example, "in 3 days".
        words = say(
            "It's your turn in {game}, and your time runs out {when}.",
            game=session.game.title,
            when=timestamp(session.deadline.runs_out_at),
        )
        self._ping_awaited(session, words)

    def last_call(self, session: Session, runs_out_at: float) -> None:
        seating = session.game.seating
        self._ping_awaited(session, seating.last_call(session.game.title, timestamp(runs_out_at)))

    def _ping_awaited(self, session: Session, words: Text) -> None:
        if session.clock.slow:
            self._displays.bring_down(session)
        else:
            self._displays.redraw(session)  # They may be idle because it has been deleted.
        awaited = map(session.player, sorted(session.awaited))
        self._displays.ping(session, awaited, words, alone=True)

    def check_reach(self, session: Session) -> None:
        """In a game with secrets, ping whoever is to move and can no longer be shown their hand."""
        told = self._told.pop(session.id, set())
        pinged_every_turn = session.clock.slow and session.due in RUNNING
        if session.ending or pinged_every_turn or not session.game.has_secrets:
            return
        told = {user_id for user_id in told if not self._displays.reaches(session, user_id)}
        for person in map(session.player, sorted(session.awaited)):
            user_id = person.user_id
            if user_id is None or user_id in told or self._displays.reaches(session, user_id):
                continue
            # Someone who has yet to move has just been dealt in, and is looking.
            if person.number in session.movers:
                told.add(user_id)
                words = say("It's your turn in {game}: tap **My hand**.", game=session.game.title)
                self._displays.ping(session, [person], words)
        if told:
            self._told[session.id] = told
