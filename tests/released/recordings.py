"""The recorded releases, and starting today's bot on what one of them stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock, patch

import discord

from cogs.daily.stock import Stock
from cogs.noughts.ultimate.learner import SharedLearner
from cogs.puzzles.stock import GradedStock
from storage import files, schema
from storage.tables import games
from tests.databases import in_database

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob(f"*/{schema.FILE_NAME}"))

_OUT_OF_THE_WAY = 2**62


def second_channel(world):
    """It adds Dan and the lobby's channel too. Call it first, so that their ids come next."""
    club = world.server.create_text_channel("club")
    world.dan, world.hall = world.person("Dan"), world.server.create_text_channel("hall")
    return club


def install(release, data_dir, url):
    """Leave a database as that release did, so that whichever holds it must run the migrations."""
    recorded = release / schema.FILE_NAME
    if not url:
        shutil.copy(recorded, data_dir)
        return
    from storage.postgres import connecting, copying

    scripts = schema.migrations()[: schema.check(recorded)]
    with (
        patch("storage.postgres.schema.migrations", lambda: scripts),
        closing(connecting.connect(url)) as connection,
    ):
        copying.from_file(connection, recorded, files.no_progress)


async def upgrade(world, release, url_of):
    """The old bot stopped an hour ago. Its messages are not in this world, so boards are lost."""
    await world.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
    await world.wait(3600)
    world.data_dir /= "upgraded"
    world.data_dir.mkdir()
    _give_ids_of(world, shutil.copy(release / schema.FILE_NAME, world.data_dir))
    if url := url_of(world.data_dir):
        install(world.data_dir, world.data_dir, url)
    in_database(world.data_dir, games.lose_boards)
    await world.restart()


def _give_ids_of(world, database):
    """The simulator counts ids on from those of the commands, whose number changes."""
    with closing(sqlite3.connect(database)) as db, db:
        (shift,) = db.execute("SELECT ? - server_id FROM games", [world.server.id]).fetchone()
        for table, columns in schema.tables(db).items():
            for column in {"server_id", "home_id", "channel_id", "user_id"}.intersection(columns):
                # In two steps, so that no key meets another on the way.
                move = f"UPDATE {table} SET {column} = {column} + ? WHERE {column} > 0"
                db.executemany(move, [[_OUT_OF_THE_WAY], [shift - _OUT_OF_THE_WAY]])


def skip_slow_chores(monkeypatch):
    """Making puzzles ahead and measuring Ultimate's learner take minutes."""
    monkeypatch.setattr(SharedLearner, "be_measured", AsyncMock())
    for stock in (Stock, GradedStock):
        monkeypatch.setattr(stock, "keep_up", AsyncMock())
