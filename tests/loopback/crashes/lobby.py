"""People who use a server's lobby, and the check that it is one message which tells the truth."""

import asyncio
import re
from contextlib import suppress

from tests.loopback.messages import words
from tests.loopback.payloads import EPHEMERAL
from tests.loopback.players import seat_together, usable
from tests.loopback.process import until
from tests.loopback.tournaments import Entrant

_HOST, _GUEST, _MANAGER = 11, 12, 13
_MENU = "lobby:game:noughts"


class _Regular(Entrant):
    def _notice(self, message):
        """Both follow a request's board from the start, and the guest joins from the lobby."""
        if usable(message, "join", "move"):
            self.board = message
            self._follow(message)

    def _choices(self):
        return [one for one in super()._choices() if ":join:" not in one[1]["custom_id"]]


class Lobby:
    def __init__(self, discord, rng, server_id):
        self._discord, self._rng, self._server_id = discord, rng, server_id
        self.regulars = seat_together(
            [_Regular(discord, rng, server_id, user_id, "noughts") for user_id in (_HOST, _GUEST)]
        )
        self.on_post = self.on_edit = None
        """Called when Discord has taken a post or an edit of it, before the bot hears so."""
        self.posts = self.edits = self.checks = 0
        discord.messages.readers[server_id].append(self._posted)

    @property
    def messages(self):
        return [one for one in self._discord.messages.values() if _is_lobby(one)]

    async def post(self):
        await self._discord.slash(self._server_id, _MANAGER, "lobby")

    async def keep_meeting(self, bot, *, again=True):
        """One asks for a game and the other joins. Without `again`, until no game is left."""
        while (games := self._games(bot)) or again:
            if not self.messages:
                pass
            elif offers := usable(self.messages[-1], "take"):
                await self._discord.click(_GUEST, self.messages[-1], offers[0]["custom_id"])
            elif not games:
                await self._ask_anyone()
            await asyncio.sleep(0.2)

    def bury(self):
        """Chat below it has it posted again at its next change."""
        self._discord.messages.say(self._server_id, _GUEST)

    async def check(self, bot):
        """The limit only keeps a failure from hanging."""
        with suppress(TimeoutError):
            await until(lambda: self._shown() == self._true(bot), 30)
        assert self.messages, "the lobby has gone"
        assert self._shown() == self._true(bot), (self._shown(), self._true(bot))
        self.checks += 1
        self._follow_links(bot)

    def _follow_links(self, bot):
        """A board that began as a "thinking…" was never posted as one, so nobody noticed it."""
        for *_, message_id in self._games(bot):
            board = self._discord.messages.get(str(message_id))
            for regular in self.regulars:
                if board and board is not regular.board:
                    regular._notice(board)

    async def _ask_anyone(self):
        menus = []
        await self._discord.click(_HOST, self.messages[-1], _MENU, on_message=menus.append)
        with suppress(TimeoutError):
            for button in await until(lambda: menus and usable(menus[0], "anyone"), 3):
                clicked = await self._discord.click(_HOST, menus[0], button["custom_id"])
                await until(lambda: clicked.said or not usable(menus[0], "anyone"), 3)  # noqa: B023

    def _games(self, bot):
        return bot.rows(
            "SELECT id, d.kind, home_id, channel_id, message_id FROM games g"
            f" JOIN deadlines d ON game_id = id WHERE g.server_id = {self._server_id}"
        )

    def _true(self, bot):
        """For each message there should be, its id, the requests and the links to games."""
        requests, links = set(), set()
        for game_id, due, home_id, channel_id, message_id in self._games(bot):
            if message_id and due == "lobby":
                requests.add(game_id)
            elif message_id:
                links.add(f"{home_id}/{message_id}" if channel_id == home_id else str(channel_id))
        return [(one, requests, links) for (one,) in bot.rows("SELECT message_id FROM lobbies")]

    def _shown(self):
        return [
            (
                int(message["id"]),
                {int(one["custom_id"].split(":")[2]) for one in usable(message, "take")},
                set(re.findall(r"/channels/\d+/([\d/]+)", words(message))),
            )
            for message in self.messages
        ]

    def _posted(self, message):
        if _is_lobby(message):
            self.posts += 1
            watchers = self._discord.messages.watchers[message["id"]]
            watchers[:] = [self._edited]
            if self.on_post:
                self.on_post()

    def _edited(self, _):
        self.edits += 1
        if self.on_edit:
            self.on_edit()


def _is_lobby(message):
    is_public = not message["flags"] & EPHEMERAL
    return is_public and any(one["custom_id"] == _MENU for one in usable(message, "game"))
