"""A display: one message that shows one game to one audience, and the ways of reaching it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, TypeAlias

from bot.outages.reachability import best_effort
from bot.screens.render import Rendered
from bot.screens.screen import Screen
from bot.sessions.session import Session
from cogs.common.responder import Answer, Responder
from storage.tables.games import Place

Reader: TypeAlias = int | None
"""The id of the one person who sees a private display, or `PUBLIC`."""

PUBLIC: Final = None


@dataclass(slots=True)
class TokenRoute:
    """The way to a message through an interaction, which is free of the bot's rate limits."""

    responder: Responder
    as_follow_up: bool = False
    """Whether the message follows the interaction's own, as a hand follows a click on the table."""
    message_id: int | None = None
    deleted: bool = False

    @property
    def unfilled(self) -> bool:
        """Whether people are looking at a "thinking…" that is to become this message."""
        return self.responder.answer is Answer.THINKING and not self.as_follow_up

    async def write(self, message: Rendered) -> int:
        if not self.as_follow_up:
            self.message_id = await self.responder.edit(message)
        elif self.message_id is None:
            self.message_id = await self.responder.follow_up(message, private=True)
            if self.deleted:  # While it was on its way, and had no id to be deleted by.
                await best_effort(self.delete())
        else:
            await self.responder.edit_follow_up(self.message_id, message)
        return self.message_id

    async def delete(self) -> None:
        self.deleted = True
        if not self.as_follow_up:
            await self.responder.delete()
        elif self.message_id is not None:
            await self.responder.delete_follow_up(self.message_id)


class Status(Enum):
    """Where a display stands. A write that succeeds, in any status, makes it `SETTLED`."""

    SETTLED = auto()
    """It holds `shown`, and is written again only when the screen differs from that."""
    DOUBTED = auto()
    """It may be gone or out of date, whatever `shown` says. The next write is never skipped."""
    BURIED = auto()
    """It is far up the channel, and the next write posts it anew at the bottom."""
    RETRYING = auto()
    """A write failed, and is tried again at `retry_at`. The game's clock is stopped meanwhile."""
    STRANDED = auto()
    """It was given up on. The game is paused until a click or `/game show` finds a way to it."""


@dataclass(slots=True)
class Display:
    reader: Reader
    route: TokenRoute | None = None
    status: Status = Status.SETTLED
    shown: Screen | None = None
    failures: int = 0
    retry_at: float = 0.0
    asker: Responder | None = None
    """Whoever made the change that is not shown yet. They are told if it cannot be."""

    @property
    def live_route(self) -> TokenRoute | None:
        return self.route if self.route and self.route.responder.works else None


@dataclass(slots=True)
class ShownGame:
    """A game's latest session, and its displays."""

    session: Session
    place: Place
    """Where the public display is, which we may know before the session does."""
    may_attach: bool = True
    displays: dict[Reader, Display] = field(default_factory=lambda: {PUBLIC: Display(PUBLIC)})

    @property
    def board(self) -> Display:
        return self.displays[PUBLIC]

    @property
    def can_tell(self) -> bool:
        """Whether a token still reaches the board, or each awaited person's own display."""
        own = (
            self.displays.get(self.session.player(seat).user_id) for seat in self.session.awaited
        )
        return bool(self.board.live_route) or all(one and one.live_route for one in own)

    def responder_for_pings(self) -> Responder | None:
        """A token that can post in the game's channel, and has a follow-up to spare."""
        routes = (display.live_route for display in self.displays.values())
        for route in filter(None, routes):
            responder = route.responder
            here = responder.interaction.channel_id == self.place.channel_id
            # One is kept back for telling its own person something.
            if here and responder.answer is not Answer.THINKING and responder.follow_ups_left > 1:
                return responder
        return None
