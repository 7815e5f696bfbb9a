"""The puzzles' calendar. A day is a date's ordinal, and begins at different times in each zone."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

UTC = "UTC"
FURTHEST = ("Etc/GMT+12", "Etc/GMT-14")
"""The zones furthest west and east."""

_GRACE_SECONDS = 3600
"""How long after midnight a puzzle that is on someone's screen can still be finished."""


def day_at(moment: float, zone: str = UTC) -> int:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).toordinal()


def closes_at(day: int, zone: str) -> float:
    return moment_of(day + 1, zone=zone) + _GRACE_SECONDS


def open_days(moment: float, zones: Collection[str]) -> range:
    """The days whose puzzles can be played in at least one of these zones."""
    first = min(day_at(moment - _GRACE_SECONDS, zone) for zone in zones)
    return range(first, max(day_at(moment, zone) for zone in zones) + 1)


def moment_of(day: int, hour: int = 0, zone: str = UTC) -> float:
    """A local hour's timestamp. If summer time skips it, the next; if it repeats, the first."""
    midnight = datetime.combine(date.fromordinal(day), time(), ZoneInfo(zone))
    return (midnight + timedelta(hours=hour)).timestamp()


def next_post(now: float, hour: int, zone: str, last_posted: int) -> float:
    day = max(day_at(now, zone), last_posted + 1)
    return moment_of(day + (moment_of(day, hour, zone) <= now), hour, zone)
