"""Hint and Undo. A rated game asks before the first use, as it can then gain no rating."""

from collections.abc import Awaitable, Callable
from enum import StrEnum

from bot.outages.reachability import best_effort
from bot.refusals import UnknownComponent
from bot.screens.questions import question
from bot.sessions import actions
from bot.sessions.actions import CountsAsHelp
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.words.text import say
from bot.workers.lanes import Lane
from bot.workers.limits import PersonLimit
from cogs.common.fair_play import may_judge
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, acknowledge, show_privately
from cogs.common.responder import Responder
from cogs.play.clicks import Clicks
from cogs.play.displays import Displays
from cogs.play.notices import decision_id


class Help(StrEnum):
    HINT = "hint"
    UNDO = "undo"


_CONFIRM = {Help.HINT: say("Take the hint"), Help.UNDO: say("Take the move back")}


class Assistance:
    def __init__(
        self,
        clicks: Clicks,
        displays: Displays,
        hints: PersonLimit,
        think: Lane,
        advise: Callable[[AnyScene], Awaitable[None]],
    ) -> None:
        self._clicks = clicks
        self._displays = displays
        self._hints = hints
        self._think = think
        self._advise = advise

    @on_click("hint")
    async def hint(self, interaction: Interaction, game_id: int, decision: int) -> None:
        session = await self._clicks.session(interaction, game_id)
        try:
            seat = actions.require_help(session, interaction.user.id, decision)
        except CountsAsHelp as cost:
            return await _ask(interaction, session, cost, Help.HINT)
        if await _harms_no_other_game(interaction, session, seat):
            self._admit(interaction)
            await acknowledge(interaction)
            await self._advise(scene_for(session, seat))
            await self._clicks.act(interaction, game_id, lambda now: now)
        return None

    @on_click("undo")
    async def undo(self, interaction: Interaction, game_id: int, decision: int) -> None:
        user_id = interaction.user.id
        try:
            await self._clicks.act(
                interaction, game_id, lambda now: actions.undo(now, user_id, decision)
            )
        except CountsAsHelp as cost:
            session = await self._clicks.session(interaction, game_id)
            await _ask(interaction, session, cost, Help.UNDO)

    @on_click("help")
    async def confirm(
        self, interaction: Interaction, game_id: int, decision: int, wanted: str
    ) -> None:
        """Accept the cost and get the help, if the game is still at the decision that was asked."""
        if wanted not in list(Help):
            raise UnknownComponent
        user_id = interaction.user.id

        def accept(now: Session) -> Session:
            now = actions.accept_help(now, user_id)
            actions.require_help(now, user_id, decision)
            return actions.undo(now, user_id, decision) if wanted == Help.UNDO else now

        if wanted == Help.HINT:
            self._admit(interaction)  # Check first, so that a refused hint costs no rating.
        session = await self._clicks.apply(interaction, game_id, accept)
        if wanted == Help.HINT:
            await acknowledge(interaction)
            seat = actions.require_seat(session, user_id)
            if not await _harms_no_other_game(interaction, session, seat):
                return
            await self._advise(scene_for(session, seat))
        if session.game.has_secrets:
            # Their hand replaces the question, so they need not scroll back to find it.
            await self._clicks.act(interaction, game_id, lambda now: now)
        else:
            self._displays.changed(session)
            await best_effort(Responder.of(interaction).delete())  # The board has the answer.

    def _admit(self, interaction: Interaction) -> None:
        self._think.check_room()
        self._hints.spend(interaction.user.id)


async def _harms_no_other_game(interaction: Interaction, session: Session, seat: int) -> bool:
    """Someone could copy a rated game's or a puzzle's position into a casual game for a hint."""
    view, again = session.position.view(seat), decision_id(session, seat, "hint")
    return await may_judge(interaction, session.game.name, [view], _CONFIRM[Help.HINT], again)


async def _ask(
    interaction: Interaction, session: Session, cost: CountsAsHelp, wanted: Help
) -> None:
    confirm_id = decision_id(session, session.seat_of(interaction.user.id), "help", wanted)
    await show_privately(interaction, question(cost.words, _CONFIRM[wanted], confirm_id))
