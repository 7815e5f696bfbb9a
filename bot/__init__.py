"""The Discord client and the session service, which every game shares."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Parlour

__all__ = ["create_bot"]


def create_bot(data_dir: str | PathLike[str]) -> "Parlour":
    """The bot, not logged in. Its start-up opens the database, loads cogs and syncs commands."""
    # Imported here so that the command line and worker processes do not load discord.py.
    from bot.client import Parlour

    return Parlour(Path(data_dir))
