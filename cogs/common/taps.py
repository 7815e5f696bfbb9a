"""Takes fast taps in the order that they came, for buttons whose meaning depends on the last."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.tasks import KeyedLocks
from cogs.common.looks import Interaction
from cogs.common.replies import acknowledge
from cogs.common.responder import Responder

Show: TypeAlias = Callable[[], Awaitable[None]]


class TapQueue:
    def __init__(self) -> None:
        self._acting, self._showing = KeyedLocks[int](), KeyedLocks[int | None]()
        self._newest: dict[int | None, Show] = {}

    async def take(
        self, interaction: Interaction, act: Callable[[], Awaitable[Show | None]]
    ) -> None:
        """Call this before awaiting anything. `act` stores the tap, and returns how to show it.

        Calls to Discord take varying times, so a tap is stored before it is answered, and a
        message's edits are sent one at a time. Of those that wait, only the newest is sent.
        """
        responder = Responder.of(interaction)
        acting, message = self._acting[interaction.user.id], responder.clicked_id
        if acting.locked() and responder.private:
            responder.acknowledge_soon()
        async with acting:
            show = await act()
        if show and responder.private:
            self._newest[message] = show
            responder.acknowledge_soon()
            async with self._showing[message]:
                is_newest = self._newest.get(message) is show
                await (self._newest.pop(message)() if is_newest else acknowledge(interaction))
        elif show:  # A tap on a public message is answered by a new one.
            await show()
