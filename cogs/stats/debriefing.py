"""Reviews each person's ended games in idle time, for `/stats` and for their own puzzles."""

import logging
from functools import partial

from bot.client import Parlour
from bot.refusals import Busy
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.workers.warming import failed_engines, warmed
from cogs.play.declaration import Debrief
from cogs.play.game_cog import GameCog, game_cogs
from storage.errors import CannotSave
from storage.tables import debriefs, games
from storage.tables.debriefs import Unreviewed

log = logging.getLogger(__name__)

_OLDEST_SECONDS = 14 * 24 * 60 * 60
"""The latest games go first, and one that has waited this long is never reviewed."""


async def catch_up(bot: Parlour) -> None:
    """The kinds of game take turns, until none has a result waiting."""
    cogs = [cog for cog in game_cogs(bot).values() if cog.given_away]
    while cogs:
        cogs = [cog for cog in cogs if await _review_latest(bot, cog)]


async def _review_latest(bot: Parlour, cog: GameCog) -> bool:
    asked = cog.game.name, bot.clock() - _OLDEST_SECONDS
    latest = partial(bot.store.read, debriefs.latest_unreviewed, *asked)
    if not await latest():
        return False
    if cog.engine:
        await warmed(cog.engine)
    async with bot.store.peers.exclusive("debrief", wait=False) as ours:
        if not ours or cog.engine in failed_engines() or not (result := await latest()):
            return False
        found = await _review(bot, cog, result)
        parts = (found.loss, found.themes, found.puzzles) if found else ()
        await bot.store.write(debriefs.save, result, bot.clock(), *parts)
    return True


async def _review(bot: Parlour, cog: GameCog, result: Unreviewed) -> Debrief | None:
    if not (stored := await bot.store.read(games.load, result.game_id)):
        return None
    try:
        session = await bot.workers.idle.run_when_idle(partial(Session.replay, cog.game, stored))
        if session.ending is not Ending.PLAYED:
            return None
        return await cog.debrief(session, session.participants[result.participant])
    except (Busy, CannotSave):
        raise
    except Exception:
        log.exception("Game %d could not be reviewed, and is skipped", result.game_id)
        return None
