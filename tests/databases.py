"""Looking into a bot's database from a test or a benchmark."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from storage import files, schema
from storage.store import Store


def in_database(data_dir, function, *args, url=None):
    """Run one storage function as a transaction, from code that is not a coroutine."""

    async def open_and_write():
        async with await Store.open(data_dir, url) as store:
            return await store.write(function, *args)

    # On a thread, since the caller's may be running a loop already.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, open_and_write()).result()


def contents(db):
    """Every row of every table, in an order that does not depend on the database."""
    return {table: sorted(db.rows(f"SELECT * FROM {table}"), key=repr) for table in db.tables()}


def file_contents(path):
    """Like `contents`, for a SQLite file of any version, which is left as it is."""
    with files.read_only(path) as db:
        return {
            table: sorted(db.execute(f"SELECT * FROM {table}"), key=repr)
            for table in schema.tables(db)
        }


def everything(db):
    """The contents as text to be searched."""
    return str(contents(db))


def run(db, statement, *values):
    return db.run(statement, *values)
