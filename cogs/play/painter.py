"""From a session to the message for one audience. A game's own code is given only the scene."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from bot.preferences.people import People
from bot.preferences.servers import Servers
from bot.screens.render import Look, Rendered, deliver
from bot.screens.screen import Screen
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.workers import Workers
from cogs.common.looks import private_look, public_look
from cogs.play.channels import Send
from cogs.play.display import PUBLIC, Display, Reader, ShownGame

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

    def screen(self, session: Session, reader: Reader) -> Screen | None:
        """None if there is nothing to show, as in private before the game has started."""
        if reader is PUBLIC:
            return self.public_screen(session)
        if session.state is None:
            return None
        text_view = self._people.settings(reader).text_view
        return self._private(scene_for(session, session.seat_of(reader), text_view=text_view))

    def public_screen(self, session: Session) -> Screen:
        return self._public(scene_for(session, None, text_view=self._all_read_text(session)))

    def public_look(self, session: Session, *, may_attach: bool = True) -> Look:
        server = self._servers.settings(session.place.server_id)
        look = public_look(server, session.origin.language, may_attach=may_attach)
        return replace(look, text_view=True) if self._all_read_text(session) else look

    async def paint(self, game: ShownGame, display: Display, screen: Screen, send: Send) -> int:
        if display.reader is not PUBLIC and display.route:
            look = private_look(display.route.responder.interaction)
        else:
            look = self.public_look(game.session, may_attach=game.may_attach)
        return await deliver(screen, self._workers, look, send)

    async def paint_publicly(
        self, session: Session, screen: Screen, send: Callable[[Rendered], Awaitable[Result]]
    ) -> Result:
        """For a message about a game that is not yet its display."""
        return await deliver(screen, self._workers, self.public_look(session), send)

    def _all_read_text(self, session: Session) -> bool:
        """Whether this is one person's game against bots, and that person has the text view."""
        person = session.lone_player
        if person is None or person.user_id is None:
            return False
        return self._people.settings(person.user_id).text_view
