"""`/group`."""

from bot.client import Parlour


async def setup(bot: Parlour) -> None:
    pass
