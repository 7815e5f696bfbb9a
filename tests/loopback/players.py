"""Simulated people, each playing one kind of game against the bot by tapping at random."""

import time

from tests.loopback.payloads import EPHEMERAL


def components(message):
    def walk(part):
        yield part
        for inner in part.get("components", ()):
            yield from walk(inner)

    return [part for top in message["components"] for part in walk(top)] if message else []


def words(message):
    return "\n".join(part["content"] for part in components(message) if "content" in part)


def usable(message, *actions):
    return [
        part
        for part in components(message)
        if "custom_id" in part
        and not part.get("disabled")
        and part["custom_id"].split(":")[1] in actions
    ]


class Player:
    def __init__(self, discord, rng, server_id, user_id, kind, **options):
        self.discord, self.rng = discord, rng
        self.server_id, self.user_id, self.kind, self.options = server_id, user_id, kind, options
        self.board = self.panel = None
        self.choices = []
        """What there is to tap, as pairs of message and component."""
        self.rematches = True
        self.finished = 0
        self.reply_times = []
        """The seconds from each move to the screen that holds the bot's reply."""
        self.seen = {}
        """For each game id and decision number that the screen moved on from, the moves tapped."""
        self.last = None
        """The latest interaction."""
        self._tapped = None
        self._tried = []

    async def start(self):
        self.last = await self.discord.slash(
            self.server_id, self.user_id, f"{self.kind} play", self.watch, **self.options
        )

    @property
    def game_over(self):
        return bool(usable(self.board, "rematch"))

    def look_again(self):
        """Give up waiting for an answer to the last tap, as a person would."""
        self._tapped = None
        self._look()

    async def tap(self):
        message, part = self.rng.choice(self.choices)
        values = (
            [option["value"] for option in self.rng.sample(part["options"], 3)]
            if "options" in part
            else None
        )
        self.choices, self._tapped = [], part["custom_id"]
        self._tried.append(sorted(values or part["custom_id"].split(":")[4:]))
        self.last = await self.discord.click(
            self.user_id, message, part["custom_id"], values, self.watch
        )

    def watch(self, message):
        if message["flags"] & EPHEMERAL:
            self.panel = message
        else:
            self.board, self.panel = message, None
        self.discord.watchers[message["id"]] = self._look
        self._look()

    def _look(self, _=None):
        on_board = usable(
            self.board, "move", "start", "rematch", *["hand"] * (not usable(self.panel, "refresh"))
        )
        on_panel = usable(self.panel, "move", "pass")
        choices = [(self.board, part) for part in on_board] or [
            (self.panel, part) for part in on_panel
        ]
        if "is thinking" in words(self.board):
            choices = []
        if self._tapped:
            _, action, game_id, decision, *_ = self._tapped.split(":")
            here = f":{action}:{game_id}:{decision}"
            if not choices or any(f"{here}:" in f"{part['custom_id']}:" for _, part in choices):
                return  # The screen has not moved on yet.
            if action in ("move", "pass"):
                self.reply_times.append(time.perf_counter() - self.last.sent_at)
                self.seen[int(game_id), int(decision)] = self._tried
                self.finished += self.game_over
            self._tapped, self._tried = None, []
        self.choices = choices if self.rematches or not self.game_over else []
