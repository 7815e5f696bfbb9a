"""Time zones, as people name them. Discord does not tell a bot anyone's."""

import re
import unicodedata
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.refusals import Refusal
from bot.words.text import say

_SUGGESTED = 25
_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_WHOLE_HOURS = re.compile(r"(?:utc|gmt)?\s*([+-])\s*0?(\d|1[0-4])(?::?00|[.,]00?)?")
_NAMESAKES = "center cordoba larioja north petersburg sanjuan south victoria west"
"""Each ends a zone's name, but typed alone may well mean somewhere else."""


def _folded(name: str) -> str:
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKD", name)).casefold().strip()


def _plain(name: str) -> str:
    """Without case, accents, spaces or underscores."""
    return "".join(one for one in _folded(name) if one.isalnum() or one in "/+-:")


@cache
def _zones() -> dict[str, str]:
    """Without the likes of EST, which ignores the summer time that its users keep."""
    places = (one for one in available_timezones() if one.split("/")[0] in _REGIONS.split())
    return {"utc": "UTC", "gmt": "UTC"} | {_plain(name): name for name in sorted(places)}


def zones_like(typed: str) -> list[str]:
    """The time zones to suggest for what has been typed so far."""
    wanted = _plain(typed)
    return list(dict.fromkeys(name for key, name in _zones().items() if wanted in key))[:_SUGGESTED]


def read_zone(typed: str) -> ZoneInfo:
    """From its full name, its city, or whole hours from UTC. Raises `Refusal`."""
    wanted = _plain(typed)
    found = [name for key, name in _zones().items() if wanted in (key, key.rpartition("/")[2])]
    if offset := _WHOLE_HOURS.fullmatch(_folded(typed)):
        # The database's own names for these have the opposite sign.
        name = f"Etc/GMT{-int(offset[1] + offset[2]):+}"
        found = [name] if name in available_timezones() else []
    # A few cities are listed twice, under an old name and a new one for the same zone.
    if found and wanted not in _NAMESAKES.split():
        return ZoneInfo(found[0])
    raise Refusal(
        say("I do not know that time zone. Type a large city near you, and pick from the list.")
    )
