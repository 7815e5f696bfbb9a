"""Holding a tournament in the simulated Discord."""

from bot.sessions import actions
from storage.tables import tournaments
from tests.cogs.playing import hearts_move, play

WIPEOUT = ("e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5")
"""The shortest game of Othello, which Black wins."""


class Competition:
    def __init__(self, world, people):
        self.world, self.people = world, people

    @classmethod
    async def open(cls, world, size, game, **options):
        """Made, and joined by so many people."""
        self = cls(world, [world.person(f"P{number}") for number in range(size)])
        await world.mod.slash(world.channel, "tournament create", game=game, **options)
        for person in self.people:
            await world.tap(person, await self.message(), "Join")
        return self

    @classmethod
    async def start(cls, world, size, game, **options):
        self = await cls.open(world, size, game, **options)
        await self.command("start")
        return self

    async def command(self, name, **options):
        return await self.world.mod.slash(self.world.channel, f"tournament {name}", **options)

    async def stored(self, number=1):
        return await self.world.bot.store.read(tournaments.load, number)

    async def message(self, number=1, which="message_id"):
        wanted = getattr(await self.stored(number), which)
        return next(message for message in self.world.public() if message.id == wanted)

    async def final(self):
        return await self.message(which="final_id")

    async def games(self):
        """Those that are on."""
        listed = await self.world.bot.sessions.in_channel(self.world.channel.id)
        with self.world.as_the_bot():
            return [await self.world.bot.sessions.get(one.id) for one in listed]

    def seated(self, game):
        by_id = {person.id: person for person in self.people}
        return [by_id[one.user_id] for one in game.people.values()]

    def channel(self, game):
        everywhere = [self.world.channel, *self.world.channel.threads]
        return next(one for one in everywhere if one.id == game.place.channel_id)

    def board(self, game):
        """A result may have been posted again, in place of the board that `game` knows."""
        layouts = (one for one in self.channel(game).history() if one.components)
        return next(one for one in layouts if one.id >= game.place.message_id)

    async def resign(self, game, person):
        await person.slash(self.channel(game), "game resign")

    async def stronger_wins(self, game):
        """The stronger is whoever joined first."""
        await self.resign(game, max(self.seated(game), key=self.people.index))

    async def play(self, game, moves):
        for number, move in enumerate(moves):
            await play(self.world, self.seated(game)[number % 2], move, board=self.board(game))

    async def hurry_hearts(self, game):
        """Play it out behind Discord's back, which saves drawing every hand after every card."""

        def play_on(now):
            while now.awaited:
                seat = min(now.awaited)
                move = now.position.legal_moves(seat)[0]
                now = actions.move(now, now.player(seat).user_id, now.decisions[seat], move)
            return now

        async def hurry(interaction):
            while not (await bot.sessions.apply(game.id, play_on)).ending:
                await bot.sessions.bots_done()

        # As a listener, because the simulator waits only for tasks that the bot has started.
        bot = self.world.bot
        bot.add_listener(hurry, "on_interaction")
        await self.world.ann.slash(self.world.channel, "game list")
        bot.remove_listener(hurry, "on_interaction")
        return await bot.sessions.get(game.id)

    async def play_hearts(self, game):
        world, channel, people = self.world, self.channel(game), self.seated(game)
        for person in people:
            await world.tap(person, self.board(game), "My hand")
        while True:
            now = await world.bot.sessions.get(game.id)
            movers = [person for person in people if now.seat_of(person.id) in now.decisions]
            if not movers:
                return now
            await hearts_move(world, movers[0], channel)
