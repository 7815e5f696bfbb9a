"""The discord.py extension that the client loads. It adds every cog."""

from bot.client import Parlour
from cogs.common.feature import Feature
from cogs.common.router import Router
from cogs.common.zone_picker import ZonePicker
from cogs.daily.cog import Daily
from cogs.game.cog import Games
from cogs.help import HelpCog
from cogs.lobby.cog import LobbyCog
from cogs.lobby.setup import Setup
from cogs.lobby.welcome import Welcome
from cogs.preferences.me import Me
from cogs.preferences.settings import SettingsCog
from cogs.privacy.cog import Privacy
from cogs.privacy.departures import Departures
from cogs.puzzles.cog import Puzzles
from cogs.puzzles.learn import Learn
from cogs.registry import PASTIMES
from cogs.stats.cog import Stats
from cogs.tournaments.cog import Tournaments

COGS: list[type[Feature]] = [
    Router,
    ZonePicker,
    *PASTIMES,
    Games,
    Tournaments,
    Puzzles,
    Daily,
    Learn,
    LobbyCog,
    Welcome,
    Setup,
    Stats,
    HelpCog,
    SettingsCog,
    Me,
    Privacy,
    Departures,
]


async def setup(bot: Parlour) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
