"""The simulated people whom the whole-bot benchmarks share, and the mix of games that they play."""

import asyncio
import itertools
import time

from tests.loopback.interactions import ANSWER_SECONDS
from tests.loopback.players import Player, seat_together
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Tournament

REST_DELAY = 0.05
GAMES_IN_A_SERVER = ["noughts"] * 3 + ["ultimate"] + ["othello"] * 3 + ["hearts"] * 3
CLICKS = (("noughts", "ultimate"), ("hearts",), ("noughts", "ultimate"), ("othello",))
SEATS = {"noughts": 2, "ultimate": 2, "othello": 2, "hearts": 4}
TOP_LEVELS = {"noughts": "perfect", "ultimate": "learner", "othello": "8", "hearts": "expert"}
ENTRANTS = 4

_SEATING_AT_ONCE = 16
_SEATING_TAPS = ("join", "start", "hand")


def discord_for(games, **options):
    servers = games // len(GAMES_IN_A_SERVER)
    return LoopbackDiscord(servers, REST_DELAY, keep_bodies=False, **options)


async def at_rate(rate, count, act):
    """Call `act` on a fixed schedule, however slowly the bot answers."""
    start = time.perf_counter()
    for number in range(count):
        if (early := start + number / rate - time.perf_counter()) > 0:
            await asyncio.sleep(early)
        await act(number)


class Club:
    """A table for each of `kinds` in each server. At every fourth, people play one another."""

    def __init__(
        self,
        discord,
        rng,
        kinds=GAMES_IN_A_SERVER,
        *,
        player=Player,
        top_every=0,
        slow_every=0,
        tournaments=0,
        **hearts_options,
    ):
        """One table in `top_every` has the top level, and one in `slow_every` a day a turn."""
        self.discord, self._rng = discord, rng
        self.tables = []
        user_ids = itertools.count(1)
        for number, (kind, server_id) in enumerate(itertools.product(kinds, discord.server_ids)):
            options = dict(hearts_options) if kind == "hearts" else {}
            # Shifted by a server for each kind, so that every server and shard gets its share,
            # and no two requests in a server are paired with each other.
            people = SEATS[kind] if sum(divmod(number, len(discord.server_ids))) % 4 == 3 else 1
            if people == 1 and top_every and rng.random() < 4 / 3 / top_every:
                options["level"] = TOP_LEVELS[kind]
            if people > 1 and slow_every and rng.random() < 4 / slow_every:
                options["clock"] = "1d"
            players = [
                player(discord, rng, server_id, next(user_ids), kind, **options)
                for _ in range(people)
            ]
            self.tables.append(seat_together(players))
        games = itertools.cycle(("noughts", "othello", "ultimate"))
        self.tournaments = [
            Tournament(discord, rng, server_id, itertools.islice(user_ids, ENTRANTS), next(games))
            for server_id in discord.server_ids[:tournaments]
        ]
        companies = [*self.tables, *(one.entrants for one in self.tournaments)]
        self.players = [player for company in companies for player in company]
        self._pools = itertools.cycle(
            [[one for one in companies if one[0].kind in family] for family in CLICKS]
        )

    async def sit_down(self, tables=None):
        """Start games as fast as the bot can, and bring each to its first move."""
        # Games between people come last, since their clocks run while the rest are seated.
        waiting = iter(sorted(tables or self.tables, key=len))

        async def usher():
            for table in waiting:
                await asyncio.wait_for(seat(table), 120)

        delay, self.discord.delay = self.discord.delay, 0
        await asyncio.gather(*(usher() for _ in range(_SEATING_AT_ONCE)))
        self.discord.delay = delay

    async def begin_tournaments(self):
        await asyncio.gather(*(one.begin() for one in self.tournaments if not one.is_on))

    async def click(self):
        """Someone whose turn it is taps. Returns the interaction, or None if nobody can."""
        tables = next(self._pools)
        for _ in range(200):
            for player in self._rng.choice(tables):
                if _got_nowhere(player):
                    player.look_again()
                if player.choices:
                    await player.tap()
                    return player.last
        return None

    async def play(self, rate, seconds):
        sent = []

        async def click(_):
            sent.append(await self.click())

        await at_rate(rate, round(rate * seconds), click)
        return [interaction for interaction in sent if interaction]

    @property
    def stuck(self):
        """The tables at which nobody has anything to tap."""
        return [t for t in self.tables if not any(one.choices or one.refused for one in t)]


def _got_nowhere(player):
    """Whether their last tap was refused, or Discord has told them that it failed."""
    last = player.last
    is_lost = last and not last.answer_type and time.perf_counter() - last.sent_at > ANSWER_SECONDS
    return player.refused or is_lost


async def seat(table):
    """Start a table's game, and bring it to its first move."""
    host = table[0]
    while True:
        if host.last is None or (_got_nowhere(host) and host.board is None):
            await host.start()
        for player in table:
            if _got_nowhere(player):
                player.look_again()
            if player.may(*_SEATING_TAPS):
                await player.tap()
        await asyncio.sleep(0.02)
        movers = [player for player in table if player.may("move", "pass", "card", "board")]
        if len(movers) == (len(table) if host.kind == "hearts" else 1):
            return
