"""The clicks that set up a table, and that take or leave a seat at it."""

from collections.abc import Callable

from bot.refusals import Stale
from bot.screens.screen import Accent, screen
from bot.sessions import actions
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from bot.words.text import say
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_value, chosen_values, reply, update
from cogs.common.responder import Responder
from cogs.hearts import house_rules, lobby
from cogs.hearts.game import HeartsGame
from cogs.play.clicks import Clicks
from cogs.play.opening import person
from engines.game import Options


class Seats:
    def __init__(self, clicks: Clicks) -> None:
        self._clicks = clicks

    @on_click("start")
    async def _start(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self._clicks.act(
            interaction, game_id, lambda now: actions.start(now, user_id), open_private=True
        )

    @on_click("options")
    async def _options(self, interaction: Interaction, game_id: int) -> None:
        session = await self._clicks.session(interaction, game_id)
        if not session.in_lobby:
            raise Stale
        await reply(
            interaction, lobby.options(scene_for(session), interaction.user.id), private=True
        )

    @on_click("rules")
    async def _rules(self, interaction: Interaction, game_id: int, menu: str) -> None:
        picked = chosen_values(interaction)
        await self._change(interaction, game_id, lambda now: house_rules.changed(now, menu, picked))

    @on_click("level")
    async def _level(self, interaction: Interaction, game_id: int) -> None:
        level = chosen_value(interaction, HeartsGame.levels)
        await self._change(interaction, game_id, lambda _: {"level": level})

    async def _change(
        self, interaction: Interaction, game_id: int, change: Callable[[Options], Options]
    ) -> None:
        user_id = interaction.user.id

        def action(now: Session) -> Session:
            return actions.change_options(now, user_id, {**now.options, **change(now.options)})

        session = await self._clicks.apply(interaction, game_id, action)
        await update(interaction, lobby.options(scene_for(session), user_id))

    @on_click("leave")
    async def _leave(self, interaction: Interaction, game_id: int) -> None:
        session, user_id = await self._clicks.session(interaction, game_id), interaction.user.id
        seat = actions.require_seat(session, user_id)
        if session.decisions:
            asked = lobby.leaving(scene_for(session), session.player(seat))
            await reply(interaction, asked, private=True)
        elif Responder.of(interaction).private and session.in_lobby:
            await self._clicks.apply(interaction, game_id, lambda now: actions.leave(now, user_id))
            await update(interaction, screen(say("You have left this table."), accent=Accent.OVER))
        else:
            await self._quit(interaction, game_id)

    @on_click("quit")
    async def _quit(self, interaction: Interaction, game_id: int) -> None:
        await self._clicks.act(
            interaction, game_id, lambda now: actions.leave(now, interaction.user.id)
        )

    @on_click("sit")
    async def _sit(self, interaction: Interaction, game_id: int) -> None:
        session, joiner = await self._clicks.session(interaction, game_id), person(interaction.user)
        newcomer = all(one.user_id != joiner.user_id for one in session.participants)
        if newcomer and session.decisions and len(session.people) < len(session.seats) - 1:
            await reply(interaction, lobby.free_seats(scene_for(session)), private=True)
        else:
            await self._clicks.act(
                interaction, game_id, lambda now: actions.take_seat(now, joiner), open_private=True
            )

    @on_click("seat")
    async def _seat(self, interaction: Interaction, game_id: int, seat: int) -> None:
        joiner = person(interaction.user)
        await self._clicks.act(
            interaction, game_id, lambda now: actions.take_seat(now, joiner, seat)
        )
