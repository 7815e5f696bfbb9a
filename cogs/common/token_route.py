"""The route to a live message through an interaction's token."""

from dataclasses import dataclass

from bot.api.outgoing import Outgoing
from bot.outages.reachability import best_effort
from cogs.common.responder import Answer, Responder


@dataclass(slots=True)
class TokenRoute:
    responder: Responder
    as_follow_up: bool = False
    """Whether the message follows the interaction's own, as a hand follows a click on the table."""
    follow_up_is_private: bool = True
    message_id: int | None = None
    deleted: bool = False

    @property
    def works(self) -> bool:
        return self.responder.works

    @property
    def channel_id(self) -> int:
        assert self.responder.channel_id is not None
        return self.responder.channel_id

    @property
    def is_placeholder(self) -> bool:
        """Whether people are looking at a "thinking…" that will become this message."""
        return self.responder.answer is Answer.THINKING and not self.as_follow_up

    @property
    def is_private(self) -> bool:
        return self.follow_up_is_private if self.as_follow_up else self.responder.private

    def for_new_message(self) -> "TokenRoute | None":
        """A route that posts a follow-up for the same audience, if the token can spare one."""
        if not self.responder.can_follow_up:
            return None
        return TokenRoute(self.responder, as_follow_up=True, follow_up_is_private=self.is_private)

    async def acknowledge(self) -> None:
        await self.responder.acknowledge()

    async def write(self, message: Outgoing) -> int:
        if not self.as_follow_up:
            self.message_id = await self.responder.edit(message)
        elif self.message_id is None:
            sent = await self.responder.follow_up(message, private=self.follow_up_is_private)
            self.message_id, self.follow_up_is_private = sent
            if self.deleted:  # `delete` was called before the message had an id.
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
