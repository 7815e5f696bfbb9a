"""The real bot, forked from a process that has loaded the engines, which saves most of a start."""

import multiprocessing
import os
from functools import partialmethod

from tests.loopback.launch import aim_at
from tests.loopback.process import BotProcess, until

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.loopback.crashes.warmed"])


class ForkedBot(BotProcess):
    async def _start(self):
        for record in self._folder.glob("*/logins-*"):
            record.unlink()  # Or the bot would wait two minutes before each start.
        how = self._discord.port, self._folder, self.environment, self._log.name
        child = _Child(target=_run, args=how)
        child.start()
        return child


class _Child(_FORKS.Process):
    """With the names that asyncio's processes have."""

    @property
    def returncode(self):
        return self.exitcode

    async def wait(self):
        await until(lambda: self.exitcode is not None)


def _run(port, folder, environment, log_file):
    from discord.state import ConnectionState

    import tests.loopback.crashes.warmed  # noqa: F401
    from cli.main import app

    for stream in (1, 2):
        os.dup2(os.open(log_file, os.O_WRONLY | os.O_APPEND), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    aim_at(port)
    # discord.py waits two seconds for more servers, and the loopback sends them all at once.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.1)
    app(["run"])
