"""Applying a click, or a typed move, to its game."""

from bot.refusals import NoSuchGame, Stale
from bot.sessions.actions import Action
from bot.sessions.game import AnyGame
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from cogs.common.looks import Interaction, server_of
from cogs.common.responder import Responder
from cogs.play.displays import Displays


class Clicks:
    def __init__(self, game: AnyGame, sessions: Sessions, displays: Displays) -> None:
        self._game = game
        self._sessions = sessions
        self._displays = displays

    async def session(self, interaction: Interaction, game_id: int) -> Session:
        """The game that a component names. Refuses a game that the component was not made for."""
        session = await self._sessions.get(game_id)
        # A database that was lost and begun afresh reuses the game ids that old buttons carry.
        too_old = _predates(Responder.of(interaction).clicked_id, session)
        # A server keeps its games if the bot joins it after visiting.
        elsewhere = abs(session.place.server_id) != abs(server_of(interaction))
        if session.game is not self._game or elsewhere or too_old:
            raise NoSuchGame
        return session

    async def own_game(self, interaction: Interaction) -> Session | None:
        """The game of this kind that this person is playing in this channel."""
        assert interaction.channel_id is not None
        for listing in await self._sessions.in_channel(interaction.channel_id):
            if listing.kind == self._game.name and listing.seats(interaction.user.id):
                session = await self._sessions.get(listing.id)
                if session.started:
                    return session
        return None

    async def apply(self, interaction: Interaction, game_id: int, action: Action) -> Session:
        """Change the game. The change is stored whether or not Discord takes our answer."""
        Responder.of(interaction).acknowledge_soon()
        before, user_id = await self.session(interaction, game_id), interaction.user.id
        after = await self._sessions.apply(game_id, action)
        if before.in_lobby and _others_should_hear(before, after, user_id):
            self._displays.after_joining(after, user_id)
        return after

    async def act(
        self, interaction: Interaction, game_id: int, action: Action, *, open_private: bool = False
    ) -> Session:
        """Answer a click on a display by changing the game, and showing the change there.

        With `open_private`, a click on the board also gives the person their private display.
        """
        responder = Responder.of(interaction)
        try:
            session, stale = await self.apply(interaction, game_id, action), False
        except Stale:
            session, stale = await self._sessions.get(game_id), True
        on_board = self._displays.is_on_board(responder, session)
        if on_board:
            self._displays.show_publicly(responder, session)
        if not on_board or (open_private and session.started):
            self._displays.show_privately(responder, session)
        else:
            self._displays.follow_in_text(responder, session)
        if stale and on_board:
            self._displays.redraw(session)
        return session


def _others_should_hear(before: Session, after: Session, user_id: int) -> bool:
    """Whether this person has just started the game, filled it or first come to it."""
    if after.ending or after.number == before.number or after.seat_of(user_id) is None:
        return False
    is_new = all(one.user_id != user_id for one in before.participants)
    return after.started or after.called is not None or is_new


def _predates(message_id: int | None, session: Session) -> bool:
    """Whether a message is older than the game. Discord's ids grow with time."""
    opened_by = session.origin.interaction_id
    if message_id is None or opened_by is None or message_id == session.place.message_id:
        return False
    return message_id < opened_by
