"""Any order of moves, time-outs, withdrawals, outages and kills keeps every promise.

Each rule sets off several steps at once. `PARLOUR_TEST_EXAMPLES=1000` makes for a longer search.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.refusals import Refusal
from bot.sessions import actions
from engines.noughts.remarks import RemarkKind
from storage.tables.games import Clock
from storage.tables.tournaments import Stage
from tests.bot.sessions.bench import PEOPLE
from tests.bot.sessions.club import SERVERS, Club
from tests.bot.sessions.crowd import DAY, Crowd
from tests.bot.sessions.promises import Promises

KINDS = ["noughts", "ultimate", "hearts"]
ASIDES = {
    Crowd.tap_again: 6,
    Crowd.resign: 3,
    Crowd.withdraw: 3,
    Crowd.join: 2,
    Crowd.come_back: 2,
    Crowd.undo: 2,
    Crowd.start: 1,
    Crowd.enter: 1,
    Crowd.cancel: 0.3,
}
"""What else goes on while games are played, and how often."""

seeds = st.integers(0, 10**6)


async def unless_refused(step):
    with suppress(Refusal):
        await step


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.runner = asyncio.Runner()
        self.club = Club(Path(self.folder.name))
        self.crowd = Crowd(self.club)
        self.promises = Promises(self.club, self.crowd)
        self.rng, self.seen = self.crowd.rng, self.crowd.seen
        self.runner.run(self.club.start())

    def at_once(self, *steps, kill_after=None):
        steps = [unless_refused(step) for step in steps]
        self.runner.run(self.club.turnstile.run(steps, self.rng, kill_after))

    def bustle(self, moves):
        """Steps for most games to be played on, and for a few other things to happen meanwhile."""
        games = [game for game in self.crowd.live() if self.rng.random() < 0.7]
        asides = self.rng.choices([*ASIDES], [*ASIDES.values()], k=self.rng.randint(0, 4))
        steps = [self.crowd.play(game.id, moves) for game in games]
        steps += [aside(self.crowd) for aside in asides]
        return self.rng.sample(steps, len(steps))

    def pass_time(self, seconds):
        self.crowd.time_passes(seconds)
        self.runner.run(self.club.skip(seconds))

    def come_to_rest(self):
        self.at_once(self.club.chores())
        return self.runner.run(self.promises.check())

    @initialize(seed=seeds, kind=st.sampled_from(KINDS))
    def begin(self, seed, kind):
        self.rng.seed(seed)
        self.at_once(self.crowd.hold_tournament(kind), *map(self.crowd.open, KINDS))
        self.come_to_rest()

    @rule(seed=seeds, kind=st.sampled_from(KINDS), tournament=st.booleans())
    def more_begin(self, seed, kind, tournament):
        self.rng.seed(seed)
        begin = self.crowd.hold_tournament if tournament else self.crowd.open
        self.at_once(begin(kind), *self.bustle(2))
        self.come_to_rest()

    @rule(seed=seeds, busy=st.sampled_from([False, False, True]))
    def games_end_together(self, seed, busy):
        self.rng.seed(seed)
        for_two = [game for game in self.crowd.live() if game.game.seating.for_two]
        last_few = [game.id for game in for_two[-4:]]
        self.at_once(*(self.crowd.play(one, 81, finish=False) for one in last_few))
        self.club.lane.full = busy
        last_moves = [self.crowd.play(one, 1) for one in last_few]
        self.at_once(self.club.chores(), *last_moves, *self.bustle(1))
        self.club.lane.full = False
        for remark in () if busy else (self.club.shown[one].remark for one in last_few):
            self.seen["a lesson that lost a race"] += bool(
                remark and remark.kind == RemarkKind.WILL_STUDY
            )
        self.come_to_rest()

    @rule(seed=seeds, seconds=st.sampled_from([10, 100, 179, 299, 301, DAY - 1, DAY]))
    def time_passes(self, seed, seconds):
        self.rng.seed(seed)
        self.pass_time(seconds)
        self.at_once(self.club.chores(), *self.bustle(3))
        self.come_to_rest()

    @rule(seed=seeds, shard=st.sampled_from([0, 1]), seconds=st.sampled_from([100, 200, 2 * DAY]))
    def lose_a_shard(self, seed, shard, seconds):
        self.rng.seed(seed)
        self.club.outages.shards.out(shard)
        self.crowd.excuse([SERVERS[shard]])
        self.pass_time(seconds)
        in_reach = [game for game in self.crowd.live() if self.club.is_up(game.place.server_id)]
        self.at_once(self.club.chores(), *(self.crowd.play(game.id, 2) for game in in_reach))
        self.club.outages.shards.back(shard)
        self.at_once(self.club.chores(), *self.bustle(2))
        self.crowd.excuse([SERVERS[shard]])
        self.come_to_rest()

    @rule(seed=seeds, downtime=st.sampled_from([0, 100, 10**6]))
    def kill_and_restart(self, seed, downtime):
        self.rng.seed(seed)
        self.at_once(self.club.chores(), *self.bustle(6), kill_after=self.rng.randint(1, 40))
        self.restart(downtime)

    def restart(self, downtime):
        self.runner.run(self.club.stop())
        self.club.now += downtime
        self.runner.run(self.club.boot())
        self.crowd.excuse(SERVERS)
        self.at_once(self.club.resume(), *self.bustle(1))
        self.crowd.excuse(SERVERS)
        self.come_to_rest()

    def left_alone_everything_ends(self):
        """A tournament that has not started may wait for its moderator, so they start it first."""
        self.at_once(*map(self.crowd.start_tournament, self.crowd.tournaments))
        for _ in range(100):
            if not self.crowd.live():
                break
            self.pass_time(8 * DAY)
            self.at_once(self.club.chores())
        books = self.come_to_rest()
        for table in ("deadlines", "seated"):
            assert self.runner.run(self.club.rows(f"SELECT * FROM {table}")) == []
        for tournament in books.tournaments:
            assert not tournament.stage.live or len(tournament.entrants) < 2
            assert tournament.stage is not Stage.RUNNING

    def teardown(self):
        try:
            if sys.exception() is None:
                self.left_alone_everything_ends()
        finally:
            self.close()

    def close(self):
        self.runner.run(self.club.stop())
        self.runner.close()
        self.folder.cleanup()


TestEvening = pytest.mark.usefixtures("no_errors")(Evening.TestCase)
TestEvening.settings = settings(
    max_examples=int(os.environ.get("PARLOUR_TEST_EXAMPLES", "6")),
    stateful_step_count=12,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # A smaller seed is no simpler, so shrinking would only take time.
)


@pytest.fixture
def evening(no_errors):
    """For taking the rules in a chosen order, as Hypothesis leaves some of them out at random."""
    evening = Evening()
    yield evening
    evening.close()


def pair_off(evening, kind, clock):
    """Four games between people, two in each shard."""

    async def sit_down(server_id, host, guest):
        game_id = await evening.club.open(kind, host, server_id, clock)
        await evening.club.do(game_id, actions.join, guest)

    pairs = (PEOPLE[:2], PEOPLE[2:4])
    evening.at_once(*(sit_down(server_id, *pair) for server_id in SERVERS for pair in pairs))


@pytest.mark.parametrize("kind", KINDS)
def test_a_tournament_goes_through_every_rule(evening, kind):
    seeds = count(100 * KINDS.index(kind))
    evening.begin(next(seeds), kind)
    for turn, seconds in enumerate([179, 301, DAY]):
        evening.more_begin(next(seeds), kind, tournament=turn == 0)
        evening.lose_a_shard(next(seeds), turn % 2, 100)
        evening.games_end_together(next(seeds), busy=turn == 1)
        evening.time_passes(next(seeds), seconds)
        evening.kill_and_restart(next(seeds), 10**6)
    evening.left_alone_everything_ends()
    assert evening.seen["a move made during another"] > 10


def test_games_of_ultimate_really_race_to_be_learned(evening):
    pair_off(evening, "ultimate", Clock(DAY))
    evening.games_end_together(seed=1, busy=False)
    assert evening.seen["a lesson that lost a race"]


def test_total_clocks_really_run_while_another_shard_is_down(evening):
    pair_off(evening, "ultimate", Clock(180, total=True))
    evening.lose_a_shard(seed=1, shard=0, seconds=100)
    assert evening.seen["a total clock charged while a shard is down"]


def test_a_kill_really_comes_between_a_move_and_its_answer(evening):
    pair_off(evening, "ultimate", Clock(DAY))
    game = evening.crowd.live()[0]
    evening.at_once(evening.crowd.play(game.id, 1), kill_after=1)
    assert evening.crowd.accepted == {} and evening.club.shown[game.id].moves == ()
    evening.restart(downtime=0)
    assert evening.promises.logs[game.id][game.number].detail == evening.crowd.taps[0][-1]
