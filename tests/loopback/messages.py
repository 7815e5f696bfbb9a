"""The messages that the bot has sent, and how to read one."""

from collections import defaultdict
from functools import cached_property

from tests.loopback import payloads
from tests.loopback.calls import Rejection
from tests.loopback.payloads import EPHEMERAL

_GALLERY = 12


class _Layout(list):
    """A message's components. Every player looks through them often, so they are walked once."""

    @cached_property
    def flat(self):
        return _flatten(self)


def _flatten(layout):
    found, waiting = [], list(reversed(layout))
    while waiting:
        found.append(part := waiting.pop())
        if "accessory" in part:
            waiting.append(part["accessory"])
        waiting += reversed(part.get("components", ()))
    return found


def components(message):
    """All of a message's components, nested ones included."""
    layout = message["components"] if message else []
    return layout.flat if isinstance(layout, _Layout) else _flatten(layout)


def words(message):
    return "\n".join(part["content"] for part in components(message) if "content" in part)


def shows_a_picture(message):
    return any(part["type"] == _GALLERY for part in components(message))


class Messages(dict):
    """By id. An edit changes a message in place, as it does on everyone's screen."""

    def __init__(self, new_id):
        super().__init__()
        self.watchers = defaultdict(list)
        """For a message's id, what to call when it changes."""
        self.on_delete = {}
        """For a message's id, what to call once it is gone."""
        self.readers = defaultdict(list)
        """For a server's id, what to call with each message that the bot posts there unasked."""
        self.old = set()
        """The ids of those that count as more than an hour old."""
        self.last_ids = {}
        """By channel, the id of its last public message, even if that has been deleted."""
        self.nonces = {}
        """The message that each recent nonce made. Clear it to let a few minutes pass."""
        self._new_id = new_id

    def age(self):
        self.old.update(self)

    def find(self, message_id):
        if message_id not in self:
            raise Rejection(404, 10008, "Unknown Message")
        return self[message_id]

    def history(self, channel_id, after, limit):
        """The oldest public messages after an id, newest first."""
        here = [one for one in self.values() if one["channel_id"] == str(channel_id)]
        public = [one for one in here if not one["flags"] & EPHEMERAL and int(one["id"]) > after]
        return public[:limit][::-1]

    def say(self, channel_id, user_id):
        """A person's message. Without the message content intent, the bot sees no text in it."""
        message = self.post(channel_id, {})
        message["author"] = payloads.user(user_id)
        return message

    def post(self, channel_id, body):
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            return self.nonces[body["nonce"]]
        message = payloads.message(self._new_id(), channel_id, body.get("flags", 0) & EPHEMERAL)
        if "nonce" in body:
            self.nonces[body["nonce"]] = message
        self[message["id"]] = message
        if not message["flags"] & EPHEMERAL:
            self.last_ids[channel_id] = message["id"]
        return self.edit(message["id"], body)

    def edit(self, message_id, body):
        """What the body leaves out stays as it was."""
        message = self.find(message_id)
        if "content" in body:
            message["content"] = body["content"] or ""
        if "components" in body:
            message["components"] = _Layout(body["components"] or [])
        message["flags"] |= body.get("flags", 0) & ~EPHEMERAL
        for watcher in self.watchers.get(message_id, ()):
            watcher(message)
        return message

    def delete(self, message_id):
        del self[self.find(message_id)["id"]]
        self.watchers.pop(message_id, None)
        if gone := self.on_delete.pop(message_id, None):
            gone(message_id)
