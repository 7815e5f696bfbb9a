"""The real bot as a process of its own."""

import asyncio
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

import aiohttp

from storage import files, schema
from tests.loopback.payloads import TOKEN

_PROJECT = Path(__file__).parents[2]


async def until(condition, seconds=120):
    """Wait for something to become true. The limit only keeps a failure from hanging."""
    give_up = time.perf_counter() + seconds
    while not (found := condition()):
        if time.perf_counter() > give_up:
            raise TimeoutError(f"never became true: {condition}")
        await asyncio.sleep(0.01)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


class BotProcess:
    def __init__(self, discord, data_dir, *arguments, **environment):
        self._discord = discord
        self._command = [
            sys.executable,
            "-m",
            "tests.loopback.launch",
            str(discord.port),
            *arguments,
        ]
        self._folder = data_dir.parent
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PARLOUR_")}
        self.environment = inherited | {
            "DISCORD_TOKEN": TOKEN,
            "PARLOUR_DATA_DIR": str(data_dir),
            # A test of the built wheel must not find the checkout first.
            "PYTHONPATH": os.environ.get("PYTHONPATH", str(_PROJECT)),
            **environment,
        }

    async def __aenter__(self):
        self._began_at = time.perf_counter()
        self._log = tempfile.NamedTemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.process = await self._start()
        return self

    async def _start(self):
        return await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self.environment,
            stdout=self._log,
            stderr=self._log,
        )

    async def __aexit__(self, *_):
        await self.kill()
        self._last_words = self.output
        self._log.close()

    @property
    def output(self):
        if self._log.closed:
            return self._last_words
        self._log.seek(0)
        return self._log.read()

    @property
    def shards(self):
        count = int(self.environment.get("PARLOUR_SHARDS", self._discord.gateway.shard_count))
        spans = self.environment.get("PARLOUR_SHARD_IDS", f"0-{count - 1}").split(",")
        ends = [span.split("-") for span in spans]
        return [shard for end in ends for shard in range(int(end[0]), int(end[-1]) + 1)]

    async def connected(self):
        def online():
            return all(self._discord.gateway.online(one, self._began_at) for one in self.shards)

        await until(lambda: online() or self.process.returncode is not None)
        assert self.process.returncode is None, self.output
        return self

    async def engines_ready(self, engines=("noughts", "othello", "hearts")):
        await self.connected()
        await until(lambda: all(f"{one} engine is ready" in self.output for one in engines), 900)

    async def health(self):
        """The status and text of `/health`."""
        address = f"http://127.0.0.1:{self.environment['PARLOUR_METRICS_PORT']}/health"
        async with aiohttp.request("GET", address) as answer:
            return answer.status, await answer.text()

    async def until_health(self, status):
        async with asyncio.timeout(60):
            while (found := await self.health())[0] != status:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return found[1]

    def rows(self, query):
        """Look into its database, whichever that is, without writing to it."""
        if url := self.environment.get("PARLOUR_DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as db:
                return db.execute(query).fetchall()
        with files.read_only(Path(self.environment["PARLOUR_DATA_DIR"]) / schema.FILE_NAME) as db:
            return db.execute(query).fetchall()

    def value(self, query):
        return self.rows(query)[0][0]

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 300)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
