"""The servers that the bot is in, and what it may do there."""

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.calls import Rejection


def server_id(number):
    """Consecutive servers fall in consecutive shards."""
    return (number << 22) + 1000


def shard_of(server_id, shard_count):
    return (server_id >> 22) % shard_count


class Servers:
    def __init__(self, count):
        self.ids = [server_id(number) for number in range(count)]
        self.left = set()
        self.unavailable = set()
        self.permissions = Permissions(payloads.ALL_PERMISSIONS)
        """The bot's, everywhere. A test may switch some off."""
        self.threads = {}
        """By id, as Discord describes them."""
        self._known = set(self.ids)

    def server_of(self, channel_id):
        """The id of a channel's or a thread's server, which is that of its one channel too."""
        thread = self.threads.get(channel_id)
        return int(thread["guild_id"]) if thread else channel_id

    def channel(self, channel_id):
        return self.threads.get(channel_id) or payloads.channel(channel_id)

    def start_thread(self, channel_id, thread_id, name):
        self.require_permission("create_public_threads")
        if channel_id in self.threads:
            raise Rejection(400, 50024, "Cannot execute action on this channel type")
        if thread_id in self.threads:
            raise Rejection(400, 160004, "A thread has already been created for this message")
        self.threads[thread_id] = payloads.thread(thread_id, channel_id, name)
        return self.threads[thread_id]

    def has(self, application_id, server_id):
        ours = application_id == payloads.APPLICATION_ID
        return ours and server_id in self._known and server_id not in self.left

    def require_member(self, application_id, server_id):
        if not self.has(application_id, server_id):
            raise Rejection(404, 10004, "Unknown Guild")
        if server_id in self.unavailable:
            raise Rejection(503, message="Service Unavailable")

    def require_channel(self, application_id, channel_id):
        server_id = self.server_of(channel_id)
        if server_id not in self._known:
            raise Rejection(404, 10003, "Unknown Channel")
        if not (self.has(application_id, server_id) and self.permissions.view_channel):
            raise Rejection(403, 50001, "Missing Access")
        self.require_member(application_id, server_id)

    def require_permission(self, name):
        if not getattr(self.permissions, name):
            raise Rejection(403, 50013, "Missing Permissions")
