"""Making the screen of a session for one audience. A game's own code is given only the scene."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.api.outgoing import Outgoing
from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.screens.render import Look, deliver
from bot.screens.screen import Screen
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.workers import Workers
from cogs.common.looks import public_look

Result = TypeVar("Result")
ScreenMaker = Callable[[AnyScene], Screen]


class Painter:
    def __init__(
        self,
        public: ScreenMaker,
        private: ScreenMaker,
        workers: Workers,
        servers: Servers,
        people: People,
    ) -> None:
        self._public, self._private = public, private
        self._workers = workers
        self._servers = servers
        self._people = people

    def private_screen(self, session: Session, user_id: int) -> Screen:
        text_view = self._people.settings(user_id).text_view
        return self._private(scene_for(session, session.seat_of(user_id), text_view=text_view))

    def public_screen(self, session: Session) -> Screen:
        return self._public(scene_for(session, None, text_view=self._all_read_text(session)))

    def public_look(self, session: Session, *, may_attach: bool = True) -> Look:
        server = self._servers.settings(session.place.server_id)
        look = public_look(server, session.origin.language, may_attach=may_attach)
        return replace(look, text_view=True) if self._all_read_text(session) else look

    async def paint_publicly(
        self, session: Session, screen: Screen, send: Callable[[Outgoing], Awaitable[Result]]
    ) -> Result:
        """Send a one-off public message about a game, in the same look as its board."""
        return await deliver(screen, self._workers, self.public_look(session), send)

    def _all_read_text(self, session: Session) -> bool:
        """Whether this is one person's game against bots, and that person has the text view."""
        person = session.lone_player
        if person is None or person.user_id is None:
            return False
        return self._people.settings(person.user_id).text_view
