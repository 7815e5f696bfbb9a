"""Pushing every change to every seat's private panel, so that nobody has to refresh.

A private message can be edited only with an interaction's token, which lasts fifteen minutes. Each
click on a panel brings a fresh one. Once it has lapsed, its owner is pinged on their turn.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass

from bot.client import Parlour
from bot.sessions.session import Session
from cogs.common.boards import Boards
from cogs.common.folding import Errands, Folding
from cogs.common.render import Rendered, render
from cogs.common.replies import (
    DELIVERY_FAILURES,
    Interaction,
    edit_own_message,
    shows_pictures,
    token_works,
)
from cogs.common.screen import Screen
from cogs.hearts import screens

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Panel:
    token: Interaction
    follow_up: bool
    """Whether it follows a click on the public table, and so is not the token's own message."""
    message_id: int | None
    shown: Screen | None = None

    async def show(self, message: Rendered) -> None:
        follow_ups = self.token.followup
        if not self.follow_up:
            self.message_id = await edit_own_message(self.token, message)
        elif self.message_id is None:
            sent = await follow_ups.send(
                view=message.view, files=message.files, ephemeral=True, wait=True
            )
            self.message_id = sent.id
        else:
            await follow_ups.edit_message(
                self.message_id, view=message.view, attachments=message.files
            )

    async def delete(self) -> None:
        with suppress(*DELIVERY_FAILURES):
            if not self.follow_up:
                await self.token.delete_original_response()
            elif self.message_id is not None:
                await self.token.followup.delete_message(self.message_id)


@dataclass(slots=True)
class _Table:
    session: Session
    panels: dict[int, _Panel]


class Panels:
    def __init__(self, bot: Parlour, boards: Boards) -> None:
        self._bot = bot
        self._boards = boards
        self._tables: dict[int, _Table] = {}
        self._pinged: dict[int, set[int]] = {}
        self._folding = Folding(self._redraw)
        self._errands = Errands()
        bot.housekeeping.add(self._tidy)

    def close(self) -> None:
        self._folding.cancel()
        self._errands.cancel()

    def adopt(self, interaction: Interaction, session: Session) -> None:
        """Show this person's panel through an answered interaction, in place of any other."""
        clicked = interaction.message
        on_panel = clicked is not None and clicked.flags.ephemeral
        new = _Panel(
            interaction,
            bool(clicked) and not on_panel,
            clicked.id if clicked and on_panel else None,
        )
        table = self._tables.setdefault(session.id, _Table(session, {}))
        old = table.panels.get(interaction.user.id)
        table.panels[interaction.user.id] = new
        self._pinged.get(session.id, set()).discard(interaction.user.id)
        if old and old.message_id != new.message_id and token_works(old.token):
            self._errands.start(old.delete())

    def changed(self, session: Session) -> None:
        if table := self._tables.get(session.id):
            if session.number >= table.session.number:
                table.session = session
            for user_id in table.panels:
                self._folding.request(
                    (session.id, user_id), more_to_come=bool(session.computers_to_act)
                )
        self._ping_unreachable(session)

    def _ping_unreachable(self, session: Session) -> None:
        if session.ending:
            self._pinged.pop(session.id, None)
        table = self._tables.get(session.id)
        for seat in session.awaited:
            person = session.player(seat)
            assert person.user_id is not None
            panel = table.panels.get(person.user_id) if table else None
            if panel and token_works(panel.token):
                continue
            # Someone who has not yet opened a panel has just been dealt in, and is looking.
            lapsed = panel is not None or any(mover == seat for mover, _ in session.moves)
            if lapsed and person.user_id not in self._pinged.setdefault(session.id, set()):
                self._pinged[session.id].add(person.user_id)
                self._boards.ping(session, [person], "It's your turn in Hearts: tap **My hand**.")

    async def _redraw(self, key: tuple[int, int]) -> None:
        game_id, user_id = key
        table = self._tables.get(game_id)
        panel = table.panels.get(user_id) if table else None
        if not (table and panel and table.session.state and token_works(panel.token)):
            return
        session = table.session
        screen = screens.panel(session, session.seat_of(user_id))
        if screen == panel.shown:
            return
        try:
            await panel.show(
                await render(screen, self._bot.workers, pictures=shows_pictures(panel.token))
            )
            panel.shown = screen
        except DELIVERY_FAILURES as error:
            log.info("A panel in game %d is out of reach: %s", game_id, error)
            if table.panels.get(user_id) is panel:
                del table.panels[user_id]
                self._ping_unreachable(table.session)

    async def _tidy(self) -> None:
        for game_id, table in list(self._tables.items()):
            table.panels = {
                user_id: panel
                for user_id, panel in table.panels.items()
                if self._folding.busy_with((game_id, user_id))
                or (token_works(panel.token) and not table.session.ending)
            }
            if not table.panels:
                del self._tables[game_id]
