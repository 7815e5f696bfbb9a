"""Spacing logins across restarts. Discord resets the token of a bot with 1,000 in a day.

Docker and other supervisors restart a failing program at once and for ever, so the bot cannot leave
this to them. Each shard's connection counts as a login.
"""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from storage.peers import Claim

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

LONGEST_GAP_SECONDS = 120
"""The longest wait between starts, for each shard. It allows 720 logins a day."""

_DAY = 24 * 60 * 60
_UNSPACED_STARTS = 5
_SPARE_LOGINS = 50
"""Logins kept in reserve for shards that must reconnect while the bot runs."""


async def wait_to_log_in(
    data_dir: Path, claim: Claim, recommended_shards: int, limit: "SessionStartLimit"
) -> None:
    shards = claim.count or recommended_shards
    # Processes may share a data folder, and each counts only its own starts.
    record = data_dir / f"logins-{min(claim.ids, default=0)}.txt"
    earlier = [at for at in _read(record) if at > time.time() - _DAY]
    wait = _spacing(earlier, shards)
    cause = f"Parlour has started {len(earlier)} times in the last day"
    # Discord's count is checked too, since our file may be unwritable or lost with a container.
    if limit["remaining"] < shards + _SPARE_LOGINS:
        wait = max(wait, limit["reset_after"] / 1000)
        cause = f"Discord allows only {limit['remaining']} more logins for now"
    if wait >= 1:
        log.warning(
            "%s, and too many logins would reset its token, so it waits %d seconds. If it keeps "
            "failing, the cause is earlier in the log.",
            cause,
            wait,
        )
        await asyncio.sleep(wait)
    _write(record, [*earlier, time.time()])


def _spacing(earlier: list[float], shards: int) -> float:
    """Seconds to wait. The gap from the last login doubles with each start, up to the longest."""
    if len(earlier) < _UNSPACED_STARTS:
        return 0
    gap = float(min(2 ** (len(earlier) - _UNSPACED_STARTS + 1), LONGEST_GAP_SECONDS * shards))
    # The last login is in the future if the clock has been put back.
    return gap - max(0, time.time() - earlier[-1])


def _read(record: Path) -> list[float]:
    try:
        return [float(line) for line in record.read_text("ascii").split()]
    except (OSError, ValueError):
        return []


def _write(record: Path, times: list[float]) -> None:
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.unlink(missing_ok=True)  # It may be root's, if the host once ran the bot as root.
        record.write_text("".join(f"{at}\n" for at in times), "ascii")
