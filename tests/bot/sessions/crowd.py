"""What people do at the club, and what they remember of it: their moves, and their time."""

from collections import Counter
from contextlib import suppress
from random import Random

from bot.refusals import Refusal
from bot.sessions import actions
from cogs.tournaments import changes
from storage.tables import tournaments
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Plan
from tests.bot.sessions.bench import PEOPLE
from tests.bot.sessions.club import SERVERS

DAY = 86400
CLOCKS = [Clock(300), Clock(DAY), Clock(180, total=True)]


class Crowd:
    """Each step goes by the boards as they were last shown, as people do."""

    def __init__(self, club):
        self.club = club
        self.rng = Random(0)
        self.tournaments = []
        self.taps = []
        self.accepted = {}
        """By game, seat and decision: the move that they were told was made, and its event."""
        self.used = Counter()
        """Seconds for which people could have moved, by game and seat, and by decision too."""
        self.excused = set()
        """The games that have been through an outage, which may add some seconds of grace."""
        self.in_flight = 0
        self.seen = Counter()
        """How often each kind of overlap has come about."""

    def live(self):
        return [game for game in self.club.shown.values() if not game.ending]

    def _any_game(self):
        """Mostly a live one, since that is where things happen."""
        live = self.rng.random() < 0.9 and self.live()
        return self.rng.choice(live or [*self.club.shown.values()] or [None])

    def _terms(self, kind):
        clock = self.rng.choice(CLOCKS[:2] if kind == "hearts" else CLOCKS)
        return self.rng.choice(SERVERS), clock

    def time_passes(self, seconds):
        for game in self.live():
            if self.club.is_up(game.place.server_id):
                for seat in game.awaited:
                    self.used[game.id, seat] += seconds
                    self.used[game.id, seat, game.decisions[seat]] += seconds

    def excuse(self, servers):
        self.excused |= {game.id for game in self.live() if game.place.server_id in servers}

    async def open(self, kind):
        host, *guests = self.rng.sample(PEOPLE, self.rng.randint(1, 4 if kind == "hearts" else 2))
        game_id = await self.club.open(kind, host, *self._terms(kind))
        for guest in guests:
            await self.club.do(game_id, actions.join, guest)
        if self.rng.random() < 0.8:
            await self.club.do(game_id, actions.start, host.user_id)

    async def join(self):
        if game := self._any_game():
            await self.club.do(game.id, actions.join, self.rng.choice(PEOPLE))

    async def start(self):
        await self._someone(actions.start)

    async def resign(self):
        await self._someone(actions.leave)

    async def come_back(self):
        await self._someone(actions.come_back)

    async def _someone(self, action):
        if (game := self._any_game()) and game.people:
            await self.club.do(game.id, action, self.rng.choice([*game.people.values()]).user_id)

    async def undo(self):
        if (game := self._any_game()) and game.awaited:
            seat = min(game.awaited)
            user_id = game.player(seat).user_id
            await self.club.do(game.id, actions.accept_help, user_id)
            await self.club.do(game.id, actions.undo, user_id, game.decisions[seat])

    async def play(self, game_id, moves, *, finish=True):
        """Everyone at one game moves in turn. Without `finish` they stop short of its last move."""
        for _ in range(moves):
            if not (game := self.club.shown[game_id]).awaited:
                return
            seat = self.rng.choice(sorted(game.awaited))
            # A position always gets the same move, so that one held back is the next to be made.
            move = Random(f"{game.id} {game.number}").choice(game.position.legal_moves(seat))
            if not (finish or game.position.play(seat, move).to_act()):
                return
            self.taps.append((game, seat, move))
            await self._tap(game, seat, move)

    async def tap_again(self):
        if self.taps:
            await self._tap(*self.rng.choice(self.taps[-5:]))

    async def _tap(self, game, seat, move):
        def action(now):
            after = actions.move(now, game.player(seat).user_id, game.decisions[seat], move)
            numbers.append(after.number)
            return after

        numbers, key = [], (game.id, seat, game.decisions[seat])
        self.seen["a move made during another"] += self.in_flight > 0
        self.in_flight += 1
        try:
            after = await self.club.service.apply(game.id, action)
        finally:
            self.in_flight -= 1
        assert key not in self.accepted, "One turn was played twice"
        self.accepted[key] = numbers[-1], move
        if game.clock.total and not game.solo:
            self._check_charge(after, seat)

    def _check_charge(self, game, seat):
        """A total clock charges for the time that was used, and after an outage for no more."""
        left = game.clock.seconds - self.used[game.id, seat]
        shown = game.deadline.banks[seat] if game.deadline else max(left, 0)
        assert shown >= left if game.id in self.excused else shown == left
        if self.club.outages.shards.now and game.deadline and game.id not in self.excused:
            self.seen["a total clock charged while a shard is down"] += left < game.clock.seconds

    async def hold_tournament(self, kind):
        (server_id, clock), options = self._terms(kind), {"level": "easy", "hands": 1}
        entrants = self.rng.sample(PEOPLE, self.rng.choice([2, 3, 4, 4, 5, 5]))
        rounds = self.rng.choice([1, 2] if kind == "hearts" else [None, 2])
        plan = Plan(kind, None, options, clock, Origin(), rounds)
        # The director starts it, unless the moderator gets there first.
        start = self.club.now + 60
        made = await self.club.store.write(changes.create, server_id, server_id, plan, start)
        self.tournaments.append(made)
        for person in entrants:
            await self._change(made, changes.join, person)
        if self.rng.random() < 0.8:
            await self.start_tournament(made)

    async def start_tournament(self, tournament_id):
        await self._change(tournament_id, changes.start, self.club.rng)

    async def enter(self):
        if self.tournaments:
            await self._change(self.tournaments[-1], changes.join, self.rng.choice(PEOPLE))

    async def cancel(self):
        if self.tournaments:
            await self._change(self.rng.choice(self.tournaments), changes.cancel)

    async def withdraw(self):
        """By their own wish, which resigns their game, or by a moderator's."""
        if not self.tournaments:
            return
        tournament = await self.club.store.read(tournaments.load, self.rng.choice(self.tournaments))
        if not tournament.entrants:
            return
        entrant = self.rng.choice([*tournament.entrants.values()])
        own = [one.playing for one in tournament.this_round if entrant.id in one.seats]
        if any(own) and own[0].game_id and self.rng.random() < 0.5:
            with suppress(Refusal):
                await self.club.do(own[0].game_id, actions.leave, entrant.user_id)
        await self._change(tournament.id, changes.withdraw, entrant)

    async def _change(self, tournament_id, *change):
        await changes.apply(self.club.store, tournament_id, *change)
        self.club.director.wake(tournament_id)
