"""A scene: a game as one audience may see it. Screens are drawn from scenes, never from sessions.

A session's state and log hold every hand. A scene holds only the engine's view for its seat, so a
public screen has no way to reach a hidden card.
"""

from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from bot.refusals import Sealed
from bot.sessions.session import Session
from bot.sessions.table import Table
from engines.game import Outcome

View = TypeVar("View")

_TABLE_FIELDS = [field.name for field in fields(Table)]


@dataclass(frozen=True, kw_only=True)
class Scene(Table, Generic[View]):
    seat: int | None
    """None for the public, and for someone who has left."""
    text_view: bool
    """Whether its reader has asked for words in place of pictures."""
    outcome: Outcome | None
    open_moves: tuple[tuple[int, str], ...]
    """The seat and move of each turn so far, in a game that has no secrets."""
    can_undo: bool
    """Whether the seat, or a game's lone player, has a move to take back."""
    picks: tuple[str, ...]
    """What this seat has picked but not yet played."""
    _view: View | None

    @property
    def hidden(self) -> bool:
        """Whether this audience may see no card at all, since other tables have the same ones."""
        return self.sealed and self.seat is None

    @property
    def view(self) -> View:
        """The engine's view of a game that has started. Raises `Sealed` if it is `hidden`."""
        if self.hidden:
            raise Sealed
        assert self._view is not None
        return self._view


AnyScene = Scene[Any]


def scene_for(
    session: Session, seat: int | None = None, *, text_view: bool = False, moves: int | None = None
) -> AnyScene:
    """The game as it stands, or as it stood after so many moves."""
    state = session.state if moves is None else session.position_after(moves)
    if session.sealed and seat is None:
        state = None
    return Scene(
        **{name: getattr(session, name) for name in _TABLE_FIELDS},
        seat=seat,
        text_view=text_view,
        outcome=session.position.outcome() if state and session.ending else None,
        open_moves=() if session.game.has_secrets else session.moves[:moves],
        can_undo=session.solo
        and any(session.undo_point(one) is not None for one in session.awaited),
        picks=() if seat is None else session.picks.get(seat, ()),
        _view=state.view(seat) if state else None,
    )
