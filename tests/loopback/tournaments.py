"""Simulated people who hold tournaments."""

from tests.loopback.messages import components
from tests.loopback.players import Player, seat_together, usable
from tests.loopback.process import until


class Entrant(Player):
    """Is seated by the bot, and so never starts or joins a game."""

    hosts = False

    def _follow(self, message):
        if message is self.board:
            self.panel = None  # It held their hand in the round before.
        super()._follow(message)


class Tournament:
    def __init__(self, discord, rng, server_id, user_ids, kind, *, threads=False, **options):
        self._discord, self._server_id = discord, server_id
        self._options = {"game": kind, **options}
        self._message = None
        self.entrants = seat_together(
            [Entrant(discord, rng, server_id, user_id, kind) for user_id in user_ids]
        )
        discord.servers.permissions.create_public_threads = threads
        discord.messages.readers[server_id].append(self._notice)

    @property
    def is_on(self):
        return bool(usable(self._message, "leave"))

    async def begin(self):
        """Returns once everyone has the board of their first game."""
        self._message = None
        for one in self.entrants:
            one.board = None
        await self._command("create", **self._options)
        (join,) = await until(lambda: usable(self._message, "join"))
        for one in self.entrants:
            welcome = []
            await self._discord.click(
                one.user_id, self._message, join["custom_id"], on_message=welcome.append
            )
            await until(lambda welcome=welcome: any(map(components, welcome)))
        await self._command("start")
        await until(lambda: all(one.board for one in self.entrants))

    async def _command(self, name, **options):
        organiser = self.entrants[0].user_id
        await self._discord.slash(self._server_id, organiser, f"tournament {name}", **options)

    def _notice(self, message):
        if any(
            part.get("custom_id", "").startswith("tournament:leave") for part in components(message)
        ):
            self._message = message
