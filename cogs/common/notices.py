"""The parts of a board that are the same in every game: invitations, endings and ratings."""

from discord import ButtonStyle

from bot.sessions.session import Ending, Session
from cogs.common.screen import Accent, Button, Screen, component_id, lines, row, screen
from cogs.common.wording import bold, escape, listing, signed

_WITHOUT_A_RESULT = {
    Ending.ABANDONED: "Everyone has left the table.",
    Ending.CANCELLED: "This game was called off.",
    Ending.DECLINED: "The invitation was declined.",
    Ending.EXPIRED: "This game did not start within 15 minutes, so it has closed.",
    Ending.DROPPED: "Nobody moved for a week, so this game was dropped, unrated.",
    Ending.STOPPED: "A moderator stopped this game. It is unrated.",
    Ending.CLOSED: "This game's channel is gone.",
}


def game_id(session: Session, action: str, *more: object, seat: int | None = None) -> str:
    """A component id, with the decision number of `seat`, or else the latest event's number."""
    decision = session.number if seat is None else session.decisions.get(seat, 0)
    return component_id(session.game.name, action, session.id, decision, *more)


def name_of(session: Session, seat: int) -> str:
    player = session.player(seat)
    return f"{bold(player.name)}{' 🤖' if player.level else ''}"


def rematch_button(session: Session) -> Button:
    return Button("Rematch", game_id(session, "rematch"), ButtonStyle.primary)


def accent_of(session: Session) -> Accent:
    if session.ending:
        return Accent.WIN if session.results else Accent.OVER
    return Accent.PLAY


def invitation(session: Session, terms: str | None = None) -> Screen:
    """The lobby of a game for two."""
    host, guest = bold(session.host.name), session.invited
    call = f"{host} is looking for an opponent."
    if guest:
        call = f"{host} challenges {f'<@{guest.user_id}>' if guest.user_id else guest.name}."
    return screen(
        lines(f"### {session.game.title}", call, terms and f"-# {terms}"),
        row(
            Button("Accept" if guest else "Join", game_id(session, "join"), ButtonStyle.success),
            Button("Decline" if guest else "Cancel", game_id(session, "decline")),
        ),
        accent=Accent.WAIT,
    )


def in_a_thread(session: Session) -> Screen:
    """The signpost stays for good, so it names nobody who might later ask to be forgotten."""
    return screen(f"A game of **{session.game.title}** is on in this thread.", accent=Accent.WAIT)


def never_started(session: Session) -> Screen:
    return screen(lines(f"### {session.game.title}", ending_line(session)), accent=Accent.OVER)


def ending_line(session: Session, score: str = "") -> str:
    """How an ended game ended. `score` follows the winner's name, if it was played out."""
    assert session.ending is not None
    if session.loser is not None:
        deed = "resigned" if session.ending is Ending.RESIGNED else "ran out of time"
        winner = name_of(session, 1 - session.loser)
        return f"🏆 {winner} wins: {name_of(session, session.loser)} {deed}."
    if session.ending is not Ending.PLAYED:
        return _WITHOUT_A_RESULT[session.ending]
    outcome = session.position.outcome()
    assert outcome is not None
    winners = [name_of(session, seat) for seat, place in enumerate(outcome.places) if place == 1]
    if len(winners) == session.game.seats:
        return f"🤝 A draw{score}."
    return f"🏆 {listing(winners)} {'wins' if len(winners) == 1 else 'share the win'}{score}."


def small_print(session: Session) -> str | None:
    """What the game does, or did, to people's ratings."""
    if session.faulted:
        return "-# Unrated: the computer hit an error, and had to play a move at random."
    if session.helped:
        return "-# Unrated, since Hint or Undo was used."
    changes = [
        f"{escape(session.participants[result.participant].name)} {result.rating} "
        f"({signed(result.change)})"
        for result in session.results
        if result.change is not None
    ]
    return f"-# Rating: {' · '.join(changes)}" if changes else None


def turn_line(session: Session, seat: int) -> str:
    name = name_of(session, seat)
    return f"{name} to move." if seat in session.present else f"{name} is thinking…"
