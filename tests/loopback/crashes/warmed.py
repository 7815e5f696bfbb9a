"""What the fork server runs once: Parlour's imports and engines, with its timers hurried."""

from bot.workers.compiling import do_without_scipy
from tests.loopback.launch import hurry

hurry(10)
do_without_scipy()

import cli.main  # noqa: E402, F401
import cogs.extension  # noqa: E402, F401
from bot.words.languages import spoken  # noqa: E402
from bot.workers.warming import failed_engines, start_warming  # noqa: E402
from cogs.lobby.message import LobbyMessage  # noqa: E402
from cogs.registry import PASTIMES  # noqa: E402

spoken()
LobbyMessage.min_gap_seconds /= 10
for pastime in PASTIMES:
    if pastime.engine:
        start_warming(pastime.engine).result()
assert not failed_engines()
