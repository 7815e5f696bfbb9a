"""Killing the bot again and again while people use it, with an audit after each kill."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random
from types import SimpleNamespace

from tests.loopback.crashes.forked import ForkedBot
from tests.loopback.crashes.games import ENTRANTS, audit_games, replay, snapshot
from tests.loopback.crashes.learner import UNLEARNED, LearnerAudit
from tests.loopback.crashes.lobby import Lobby
from tests.loopback.crashes.puzzles import audit_puzzles, solvers
from tests.loopback.players import Player, keep_tapping
from tests.loopback.process import until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.tournaments import Tournament

_TABLES = [
    *[("noughts", {})] * 3,
    ("noughts", {"level": "rookie"}),
    ("ultimate", {}),
    ("othello", {"level": "greedy"}),
    ("othello", {"level": "2"}),
    ("hearts", {"level": "easy", "hands": 1}),
    ("hearts", {"level": "classic", "hands": 1}),
    ("hearts", {"level": "medium", "hands": 2}),
]
_LAST_LOOKS = 10
_MOMENTS = "in play", "at a lobby's edit", "at a puzzle's tap", "in idle work", "at a lobby's post"
"""The kills take these in turn. Chance alone would seldom hit any but the first."""
_PATIENCE_SECONDS = 10


async def crash_and_audit(data_dir, kills, seed, url=None, report=None):
    """Returns totals of what was checked. Any loss or double count fails an assertion.

    `report` is given the number of kills and the totals so far.
    """
    async with LoopbackDiscord(3, delay=0.002) as discord:
        club = _Club(discord, Random(seed))
        for life in range(kills + 1):
            async with ForkedBot(discord, data_dir, PARLOUR_DATABASE_URL=url or "") as bot:
                await bot.connected()
                await (club.open(bot) if life == 0 else club.lobby.check(bot))
                if life < kills:
                    await club.play_until_killed(bot, _MOMENTS[life % len(_MOMENTS)])
                else:
                    await club.finish(bot)
            assert " ERROR " not in bot.output, bot.output
            totals = club.audit(data_dir, url)
            if report and life < kills:
                report(life + 1, totals)
    assert totals["live games"] == 0 and totals["tournaments"]
    return totals


class _Club:
    def __init__(self, discord, rng):
        self._discord, self._rng = discord, rng
        # Each has a server of its own, since the bot posts to a channel only once a second.
        self._server_id, league_id, lobby_id = discord.server_ids
        self._players = [
            Player(discord, rng, self._server_id, user_id, kind, **options)
            for user_id, (kind, options) in enumerate(_TABLES, start=1)
        ]
        self._league = Tournament(discord, rng, league_id, ENTRANTS, "noughts", clock="1d")
        discord.servers.permissions.create_public_threads = True
        self.lobby = Lobby(discord, rng, lobby_id)
        self._solvers = solvers(discord, rng, self._server_id)
        self._learner = LearnerAudit()
        self._everyone = [*self._players, *self._league.entrants, *self.lobby.regulars]
        self._kills = Counter()

    async def open(self, bot):
        """The day's puzzles take longer to make than a life lasts."""
        await self.lobby.post()
        await self._discord.slash(self._server_id, 99, "daily")
        await until(lambda: self.lobby.messages and bot.value("SELECT count(day) FROM puzzles"))

    async def play_until_killed(self, bot, moment):
        rng = self._rng
        if not bot.value("SELECT count(*) FROM tournaments WHERE stage = 'running'"):
            await self._league.begin()
        await self._find_games(bot, self._players, share=0.2)
        if moment in _MOMENTS[:2]:
            await self._discord.slash(self._server_id, 99, "noughts train", games=500_000)
        if rng.random() < 0.3:
            self.lobby.bury()
        self._kills[f"kills {await self._play_until(bot, moment)}"] += 1

    async def _play_until(self, bot, moment):
        """Returns the moment that came, which is "in play" if the one wanted did not."""
        rng, sent = self._rng, self._discord.interactions
        # A life is measured in taps, so that a slow machine tests as much as a fast one.
        enough = len(sent) + rng.randint(10, 80)
        solving = [one.keep_solving(bot) for one in self._solvers]
        try:
            async with _meanwhile(
                keep_tapping(self._everyone), self.lobby.keep_meeting(bot), *solving
            ):
                await until(lambda: len(sent) >= enough)
                if moment != "in idle work":
                    await asyncio.wait_for(self._kill(bot, moment), _PATIENCE_SECONDS)
                    return moment
        except TimeoutError:
            return "in play"
        finally:
            self.lobby.on_post = self.lobby.on_edit = None
        # The learner, reviews and the stock of puzzles wait for this lull.
        if unlearned := bot.value(UNLEARNED):
            writes = "SELECT max(revision) FROM hearts_memory"
            before = bot.value(writes)
            await until(lambda: bot.value(writes) != before or bot.value(UNLEARNED) < unlearned)
            return "at the Hearts learner's write"
        await asyncio.sleep(rng.uniform(0.1, 1.5))
        return moment

    async def _kill(self, bot, moment):
        if moment == "at a lobby's edit":
            self.lobby.on_edit = bot.process.kill
        elif moment == "at a lobby's post":
            self.lobby.on_post = bot.process.kill
            await self.lobby.post()
        else:
            taps = sum(one.taps for one in self._solvers)
            if moment == "at a puzzle's tap":
                await until(lambda: sum(one.taps for one in self._solvers) > taps)
                await asyncio.sleep(self._rng.uniform(0, 0.1))
            bot.process.kill()
        await bot.process.wait()

    async def finish(self, bot):
        """On a busy machine an answer can miss its three seconds, and then people ask again."""
        for player in self._everyone:
            player.rematches = False
        for look in range(_LAST_LOOKS):
            await self._find_games(bot, self._everyone if look else self._players, share=1)
            with suppress(TimeoutError):
                async with _meanwhile(
                    keep_tapping(self._everyone, [SimpleNamespace(is_on=True)]),
                    self.lobby.keep_meeting(bot, again=False),
                ):
                    await until(lambda: not (self._league.is_on or _live_games(bot)), 20)
                break
        await until(lambda: not bot.value(UNLEARNED))
        await self.lobby.check(bot)

    async def _find_games(self, bot, players, share):
        """Most people go on with their old buttons. A share use `/game show`, as do the lost."""
        seated = dict(bot.rows("SELECT user_id, game_id FROM seated"))
        for player in self._everyone:
            player.look_again()
        for player in players:
            lost = player.game_over or not player.choices
            if player.user_id in seated and (lost or self._rng.random() < share):
                player.board, player.panel, player.choices = None, None, []
                await player.ask("game show")
            elif player.alone and player.user_id not in seated and not player.game_over:
                player.board, player.panel, player.choices = None, None, []
                await player.start()

    def audit(self, data_dir, url):
        lobby = self.lobby
        with snapshot(data_dir, url) as (db, folder):
            (met,) = db.execute(
                "SELECT count(*) FROM results WHERE user_id = ?", [lobby.regulars[0].user_id]
            ).fetchone()
            return {
                **self._kills,
                **audit_games(db, folder, self._everyone, self._rng),
                "games from the lobby": met,
                "lobby posts": lobby.posts,
                "lobby edits": lobby.edits,
                "lobby checks": lobby.checks,
                **audit_puzzles(db, self._solvers),
                **self._learner.check(db, partial(replay, folder)),
            }


def _live_games(bot):
    return bot.value("SELECT count(*) FROM deadlines")


@asynccontextmanager
async def _meanwhile(*doings):
    tasks = [asyncio.create_task(one) for one in doings]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task
