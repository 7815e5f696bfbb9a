"""Simulated people, each playing one kind of game by tapping at random."""

import asyncio
import re
import time

from bot.screens.screen import Accent, ButtonStyle
from cogs.noughts.ultimate.screens import NO_BOARD
from tests.loopback.messages import components, words
from tests.loopback.payloads import EPHEMERAL
from tests.loopback.process import until

_MOVES = ("move", "pass", "card")
_PICKED = ButtonStyle.success.value
_TURN = r".* (to move|may play in any)"


def usable(message, *actions):
    return [
        part
        for part in components(message)
        if "custom_id" in part
        and not part.get("disabled")
        and part["custom_id"].split(":")[1] in actions
        and not part["custom_id"].startswith("learn:")
        and not part["custom_id"].endswith(f":{NO_BOARD}")
    ]


def seat_together(players):
    """Have people play one another, in place of bots. The first is the host, who starts."""
    for player in players:
        player.company = players
    return players


async def keep_tapping(players, tournaments=()):
    """Until every game and tournament is over, and no host wants another game."""
    while any(one.is_on for one in tournaments) or any(
        player.hosts and (player.rematches or not player.game_over) for player in players
    ):
        for player in players:
            if player.choices:
                await player.tap()
        await asyncio.sleep(0.002)


def _purpose(custom_id):
    """What the buttons that answer one question share: action, game and, for a move, decision."""
    _, action, *numbers = custom_id.split(":")
    return action, *numbers[: 2 if action in _MOVES else 1]


def _game_of(message):
    ids = (part["custom_id"].split(":") for part in components(message) if "custom_id" in part)
    return next((one[2] for one in ids if len(one) > 2), None)


def _number_of(board):
    return int(game) if (game := _game_of(board)) and game.isdigit() else 0


def _has_turn(panel):
    accents = [part.get("accent_color") for part in components(panel)]
    return Accent.WIN in accents and not usable(panel, "review")


def _picked(panel):
    cards = (part for part in usable(panel, "card") if part["style"] == _PICKED)
    return sorted(part["custom_id"].split(":")[4] for part in cards)


class Player:
    def __init__(self, discord, rng, server_id, user_id, kind, **options):
        self.discord, self.rng = discord, rng
        self.server_id, self.user_id, self.kind, self.options = server_id, user_id, kind, options
        self.company = [self]
        """Everyone at the table."""
        self.board = self.panel = None
        self.choices = []
        """What there is to tap, as pairs of message and component."""
        self.rematches = True
        self.finished, self._was_over = 0, False
        self.reply_times = []
        """The seconds from each move to the screen that holds it, and any bot's reply."""
        self.seen = {}
        """For each action, game id and decision that the screen moved on from, the moves tapped."""
        self.last = None
        """The latest interaction."""
        self._tapped = None
        self._awaits_panel = False
        """Start brings a panel. Asking for a second one would put two taps in flight at once."""
        self._tried, self._picks = [], []
        discord.messages.readers[server_id].append(self._notice)

    @property
    def alone(self):
        return len(self.company) == 1

    @property
    def hosts(self):
        return self.company[0] is self

    @property
    def game_over(self):
        return bool(usable(self.board, "rematch"))

    @property
    def refused(self):
        return bool(self.last and self.last.said)

    def may(self, *actions):
        return any(_purpose(part["custom_id"])[0] in actions for _, part in self.choices)

    async def start(self):
        options = dict(self.options)
        if not self.alone and self.kind != "hearts":
            options["anyone"] = True
        if self.kind == "ultimate":
            await self.ask("noughts play", board="ultimate", **options)
        else:
            await self.ask(f"{self.kind} play", **options)

    async def ask(self, command, **options):
        """Use a command that answers with a board."""
        self.last = await self.discord.slash(
            self.server_id, self.user_id, command, self.watch, **options
        )

    async def move(self):
        """Wait for this person's turn, and tap."""
        await until(lambda: self.choices)
        await self.tap()

    def look_again(self):
        """Give up waiting for an answer to the last tap, as a person would."""
        self._tapped, self._awaits_panel = None, False
        self._look()

    async def tap(self):
        message, part = self.rng.choice(self.choices)
        options = self.rng.sample(part["options"], part["min_values"]) if "options" in part else ()
        values = [option["value"] for option in options]
        self.choices, self._tapped = [], _purpose(part["custom_id"])
        self._tried.append(part["custom_id"].split(":")[4:] or _picked(message))
        self._picks, self._awaits_panel = _picked(message), self._tapped[0] == "start"
        self.last = await self.discord.click(
            self.user_id, message, part["custom_id"], values, self.watch
        )
        if self.last.outdated:
            self.look_again()

    def watch(self, message):
        if message["flags"] & EPHEMERAL:
            self.panel, self._awaits_panel = message, False
            self.discord.messages.on_delete[message["id"]] = self._lose_panel
            self._follow(message)
        else:
            for player in self.company:
                player.board, player.panel = message, None
                player._follow(message)

    def _lose_panel(self, message_id):
        if self.panel and self.panel["id"] == message_id:
            self.panel = None
            if self._tapped and self._tapped[0] in _MOVES:
                self._tapped = None  # The answer to it will never be seen there.
            self._look()

    def _notice(self, message):
        """Take up a board with this person's name on it, which the bot has posted by itself."""
        kinds = {part.get("custom_id", "").split(":")[0] for part in components(message)}
        # After a restart, the result of their game before this one may be posted again.
        is_earlier = _number_of(message) < _number_of(self.board)
        if self.kind in kinds and self._named(words(message)) and not is_earlier:
            self.board = message
            self._follow(message)

    def _follow(self, message):
        self.discord.messages.watchers[message["id"]].append(self._look)
        self._look()

    def _look(self, _=None):
        choices = self._choices()
        if self._tapped:
            still_there = any(_purpose(part["custom_id"]) == self._tapped for _, part in choices)
            action, *numbers = self._tapped
            picked_one = action == "card" and _picked(self.panel) != self._picks
            waiting = self.alone and not (choices or _has_turn(self.panel))
            if (still_there or waiting) and not picked_one:
                return  # The screen has not moved on yet.
            if action in _MOVES:
                self.reply_times.append(time.perf_counter() - self.last.sent_at)
                if not picked_one:
                    self.seen[action, *map(int, numbers)] = self._tried
            self._tapped, self._tried = None, []
        self.finished += self.game_over and not self._was_over
        self._was_over = self.game_over
        self.choices = choices if self.rematches or not self.game_over else []

    def _choices(self):
        text = words(self.board)
        if "is thinking" in text:
            return []
        to_move = self.alone or self._named(text, _TURN)
        wanted = {
            "move": to_move,
            "board": to_move,
            "join": not self.hosts and not self._named(text),
            "start": self.hosts and all(player._named(text) for player in self.company),
            "rematch": self.hosts,
            "hand": _game_of(self.panel) != _game_of(self.board) and not self._awaits_panel,
        }
        on_board = usable(self.board, *(action for action, wish in wanted.items() if wish))
        return [(self.board, part) for part in on_board] or [
            (self.panel, part) for part in self._on_panel()
        ]

    def _on_panel(self):
        """They never choose ahead or put a card back, and they let a forced card play itself."""
        panel = self.panel
        if not _has_turn(panel) or re.search("You must play|Playing ", words(panel)):
            return []
        cards = usable(panel, "card")
        if len(_picked(panel)) > 3:
            return [part for part in cards if part["style"] == _PICKED]
        return usable(panel, "pass", "move") or [part for part in cards if part["style"] != _PICKED]

    def _named(self, text, followed_by=""):
        found = re.finditer(rf"Player\s(\d+)(?={followed_by})", text)
        return any(int(one[1]) == self.user_id for one in found)


class PlayerOfRelease(Player):
    """Plays the Hearts screens of release 1.1.0: a menu for the pass, and a tap for every card."""

    def _on_panel(self):
        return usable(self.panel, "pass", "move")
