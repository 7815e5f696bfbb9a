"""The recorded releases, and starting today's bot on what one of them stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord

from storage import schema
from storage.backups import restore
from storage.tables import games
from tests.databases import in_database

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob(f"*/{schema.FILE_NAME}"))

_OUT_OF_THE_WAY = 2**62


def second_channel(world):
    """Call it before anything else happens, so that its id follows those of the world's people."""
    return world.server.create_text_channel("club")


async def upgrade(world, release, url_of):
    """The old bot stopped an hour ago. Its messages are not in this world, so boards are lost."""
    await world.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
    await world.wait(3600)
    world.data_dir /= "upgraded"
    world.data_dir.mkdir()
    database = shutil.copyfile(release / schema.FILE_NAME, world.data_dir / schema.FILE_NAME)
    _give_ids_of(world, database)
    if url := url_of(world.data_dir):
        restore(world.data_dir, database, url)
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


async def no_more_puzzles(stock):
    """Stands in for `Stock.keep_up`, which takes seconds to make the coming days' puzzles."""
