"""The session service with a real database, a clock in hand, and no Discord."""

from random import Random

from bot.outages import Outages
from bot.sessions import actions
from bot.sessions.actions import Person
from bot.sessions.game import Game, Level, Seating
from bot.sessions.service import Sessions
from bot.sessions.session import Session
from bot.sessions.sweep import SWEEP_SECONDS, Sweeper
from engines.hearts import players
from engines.hearts.options import Rules
from engines.hearts.rules import Hearts
from engines.noughts.rules import Noughts
from storage.peers import Claim
from storage.shards import Shard
from storage.store import Store
from storage.tables import deadlines
from storage.tables.games import Place
from storage.tables.people import PersonSettings
from storage.tables.servers import ServerSettings

PEOPLE = [Person(number, f"Person {number}") for number in range(1, 6)]
ANN, BOB, CAT, *_ = PEOPLE


class PlainNoughts(Game):
    name = title = "noughts"
    seating = Seating.DUEL
    levels = {"easy": Level("Easy", 20)}  # noqa: RUF012

    def __init__(self):
        super().__init__(store=None, workers=None)

    def start(self, options):
        return Noughts()

    def explain(self, fault):
        return fault.kind.name

    async def choose(self, turn):
        return str(turn.view.board.index("-"))


class PlainHearts(PlainNoughts):
    name = title = "hearts"
    seating = Seating.OPEN_TABLE
    has_secrets = True

    def seats(self, options):
        return 4

    def start(self, options):
        return Hearts(Rules(hands=1))

    def totals(self, view):
        return tuple(view.totals)

    async def choose(self, turn):
        return players.choose(turn.view, "easy", turn.rng)


class Bench:
    def __init__(self, data_dir, url=None, shard=None):
        """With `url` and `shard`, it is one of several processes."""
        self.data_dir, self.url = data_dir, url
        self.claim = Claim(shard.count, (shard.number,)) if shard else Claim()
        self.now = 0.0
        self.shards = [shard or Shard(0, 1)]
        self.shown = {}
        self.nudges = []
        self.turns = []
        self.in_reach = True

    def changed(self, session):
        self.shown[session.id] = session

    def your_turn(self, session):
        self.turns.append(session.awaited)

    def can_tell(self, session):
        return self.in_reach

    def nudge(self, session, runs_out_at):
        self.nudges.append((session.awaited, runs_out_at))

    async def start(self):
        await self.boot()
        await self.resume()

    async def open_store(self):
        return await Store.open(self.data_dir, self.url)

    def games(self):
        return PlainNoughts(), PlainHearts()

    async def boot(self):
        self.store = await self.open_store()
        settings = ServerSettings(games_per_channel=3)
        self.outages = Outages()
        self.service = Sessions(
            self.store,
            lambda _: settings,
            lambda _: PersonSettings(),
            self.outages,
            lambda: self.now,
            Random(1),
            self.claim,
        )
        for game in self.games():
            self.service.register(game, self)
        self.clocks = Sweeper(
            self.store, self.service, self.outages, lambda: self.shards, lambda: self.now
        )

    async def resume(self):
        await self.clocks.sweep()
        for shard in self.shards:
            await self.service.resume(shard)

    async def stop(self):
        await self.service.close()
        await self.store.close()

    async def restart(self, downtime=0):
        await self.stop()
        self.now += downtime
        await self.start()

    async def wait(self, seconds):
        """Let time pass with the bot running, and sweep at the end of it."""
        await self.skip(seconds)
        await self.clocks.sweep()

    async def skip(self, seconds):
        """Let time pass as if every sweep but the last had been made, and had found nothing."""
        self.now += seconds
        if seconds > SWEEP_SECONDS:
            for shard in self.shards:
                if shard.number not in self.outages.shards.now:
                    await self.store.write(deadlines.beat, shard, self.now - SWEEP_SECONDS)

    async def tick(self, seconds):
        """Let time pass with every sweep made."""
        for _ in range(seconds // SWEEP_SECONDS):
            await self.wait(SWEEP_SECONDS)

    async def open(self, kind, host, server_id=1, clock=None, **options):
        lobby = Session.empty(
            self.service.games[kind],
            {"level": "easy", **options},
            Place(server_id, server_id, server_id),
            clock=clock,
        )
        session = await self.service.open(actions.join(lobby, host))
        await self.service.announce(session.id)
        return session.id

    async def do(self, game_id, action, *arguments):
        return await self.service.apply(game_id, lambda now: action(now, *arguments))

    async def settled(self, game_id):
        await self.service.bots_done()
        return await self.service.get(game_id)

    async def move(self, game_id, person):
        session = await self.settled(game_id)
        seat = session.seat_of(person.user_id)
        move = session.position.legal_moves(seat)[0]
        await self.do(game_id, actions.move, person.user_id, session.decisions[seat], move)
        return await self.settled(game_id)

    async def begin(self, game_id):
        """Play until everyone has made two moves, after which a game counts."""
        session = await self.settled(game_id)
        while any(session.movers.count(one.number) < 2 for one in session.people.values()):
            mover = session.player(min(session.awaited))
            session = await self.move(game_id, Person(mover.user_id, mover.name))
        return await self.settled(game_id)

    async def play_out(self, game_id):
        while (session := await self.settled(game_id)).decisions:
            mover = session.player(min(session.awaited))
            await self.move(game_id, Person(mover.user_id, mover.name))
        return session

    async def rows(self, query):
        return await self.store.read(lambda db: db.rows(query))


async def two_people(bench, kind="noughts", **options):
    game = await bench.open(kind, ANN, **options)
    session = await bench.do(game, actions.join, BOB)
    if session.in_lobby:
        await bench.do(game, actions.start, ANN.user_id)
    await bench.settled(game)
    return game
