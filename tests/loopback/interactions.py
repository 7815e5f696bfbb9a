"""Commands and clicks, and what their tokens may do."""

import time
from dataclasses import dataclass, field

from tests.loopback.calls import Rejection
from tests.loopback.payloads import EPHEMERAL
from tests.loopback.visits import FOLLOW_UPS, Visit

NEW_MESSAGE, THINKING, SILENT, UPDATE, MODAL = 4, 5, 6, 7, 9
ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60


@dataclass(slots=True)
class Interaction:
    channel_id: int
    user_id: int
    message_id: str | None
    """The message that its token edits."""
    on_message: object = None
    """Called with each message that is made through its token."""
    custom_id: str | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    waited: float | None = None
    """The seconds until its first answer."""
    answer_type: int | None = None
    """That of its first answer, if one was accepted."""
    outdated: bool = False
    """A click on an id that had left the message, which the bot was never told of."""
    expired: bool = False
    visit: Visit | None = None
    follow_ups: int = 0
    said: list = field(default_factory=list)
    """Private plain text sent in answer to it, which is how the bot refuses."""


class Interactions(dict):
    """By token."""

    def __init__(self, messages):
        super().__init__()
        self._messages = messages

    def expire(self):
        for interaction in self.values():
            interaction.expired = True

    def answered(self, token):
        """The interaction, if its token may be used as a webhook."""
        interaction = self.get(token)
        if interaction is None or interaction.answer_type is None:
            raise Rejection(404, 10015, "Unknown Webhook")
        if interaction.expired or time.perf_counter() - interaction.sent_at > TOKEN_SECONDS:
            raise Rejection(401, 50027, "Invalid Webhook Token")
        return interaction

    def answer(self, interaction_id, token, body):
        interaction, kind = self.get(token), body["type"]
        if interaction is None:
            raise Rejection(404, 10062, "Unknown interaction")
        if interaction.answer_type is not None:
            raise Rejection(400, 40060, "Interaction has already been acknowledged.")
        if kind in (SILENT, UPDATE) and interaction.message_id is None:
            raise Rejection(400, 50035, "Invalid Form Body")
        interaction.waited = time.perf_counter() - interaction.sent_at
        if interaction.waited > ANSWER_SECONDS:
            raise Rejection(404, 10062, "Unknown interaction")

        message, data = None, body.get("data") or {}
        if kind == UPDATE:
            message = self._messages.edit(interaction.message_id, data)
        elif kind in (NEW_MESSAGE, THINKING):
            message = self.post(interaction, data)
            interaction.message_id = message["id"]
        interaction.answer_type = kind

        receipt = {"interaction": {"id": interaction_id, "type": 3}, "resource": {"type": kind}}
        if message:
            receipt["interaction"] |= {
                "response_message_id": message["id"],
                "response_message_loading": kind == THINKING,
                "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
            }
        if kind in (NEW_MESSAGE, UPDATE):
            receipt["resource"]["message"] = message
        return receipt

    def follow_up(self, interaction, body):
        interaction.follow_ups += 1
        if interaction.visit and interaction.follow_ups > FOLLOW_UPS:
            raise Rejection(400, 40094, "This interaction has hit the maximum number of follow ups")
        original = self._messages.get(interaction.message_id)
        if interaction.answer_type == THINKING and original and _is_empty(original):
            # It fills the "thinking…", and is as public as that was, whatever it asks for.
            return self._messages.edit(original["id"], body)
        return self.post(interaction, body)

    def post(self, interaction, body):
        if interaction.visit and interaction.visit.replies_are_private:
            body = {**body, "flags": body.get("flags", 0) | EPHEMERAL}
        message = self._messages.post(interaction.channel_id, body)
        if message["content"] and message["flags"] & EPHEMERAL:
            interaction.said.append(message["content"])
        elif not message["content"] and interaction.on_message:
            interaction.on_message(message)
        return message


def _is_empty(message):
    return not (message["content"] or message["components"])
