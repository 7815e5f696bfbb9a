"""Time zones, as people name them. Discord does not tell a bot anyone's.

Zones whose clocks agree all year are one choice. Names come from the zone database, from Babel in
each of our languages, and from the two lists beside this file. `tools/cities.py` writes one.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.refusals import Refusal
from bot.words.languages import Language, spoken
from bot.words.text import Text, listing, literal, say

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+-])\s*0?(\d|1[0-4])(?:[:h]?([0-5]\d)|[.,](\d\d?)|h)?")
_FRACTIONS = {"5": 30, "50": 30, "30": 30, "75": 45, "45": 45, "0": 0, "00": 0}
"""The minutes in an offset such as +5.5 or +5.30."""
_NAMESAKES = "center cordoba larioja north petersburg sanjuan south victoria west"
"""Each ends a zone's name, but typed alone may well mean somewhere else."""


def read_zone(typed: str) -> ZoneInfo:
    """From its name, a city, a country, an abbreviation or an offset. Raises `Refusal`."""
    meant = [zones[0] for zones in by_clock(_named(typed))]
    if len(meant) == 1:
        return ZoneInfo(meant[0])
    if meant:
        raise Refusal(
            say(
                "{name} fits several time zones: {zones}. Pick yours from the list in `zone`.",
                name=literal(typed),
                zones=listing(f"`{zone}`" for zone in meant[:6]),
            )
        )
    raise Refusal(
        say("I do not know that time zone. In `zone`, pick the one that shows your time now.")
    )


def is_abbreviation(typed: str) -> bool:
    """Whether this is an offset from UTC, or a name in capitals such as EST."""
    names = {name for _, *row in _listed("zone_names.tsv") for name in row}
    return typed.upper() in names or bool(_OFFSET.fullmatch(typed))


def zones_like(typed: str, locale: Locale) -> list[str]:
    """The zones to suggest for what has been typed. If nothing fits, one for each time of day."""
    wanted = plain_name(typed.partition(",")[0])
    fitting = _named(typed) or {
        zone for name, zones in _names().items() if wanted and wanted in name for zone in zones
    }
    if fitting:
        return [zones[0] for zones in by_clock(fitting, locale)]
    times: dict[timedelta | None, str] = {}
    for zone, *_ in by_clock(inhabited(), locale):
        times.setdefault(datetime.now(ZoneInfo(zone)).utcoffset(), zone)
    return list(times.values())


def by_clock(zones: Iterable[str], locale: Locale | None = None) -> list[list[str]]:
    """Group the zones whose clocks agree. Those most likely for a speaker of `locale` lead."""
    weights = {zone: likelihood(zone, locale) for zone in sorted(zones)}
    groups = defaultdict(list)
    for zone in sorted(weights, key=weights.__getitem__, reverse=True):
        groups[_offsets(zone, date.today().year)].append(zone)
    return sorted(groups.values(), key=lambda group: -sum(weights[zone] for zone in group))


def likelihood(zone: str, locale: Locale | None) -> float:
    """Roughly how many city dwellers there speak the language. Its home country counts for more."""
    people, country = _people()[zone] + 1, country_of(zone)
    if locale is None:
        return people
    speakers = get_global("territory_languages").get(country, {}).get(locale.language, {})
    share: float = speakers.get("population_percent", 0) / 100
    return people * (share + 0.005) * (10 if country == locale.territory else 1)


@cache
def inhabited() -> frozenset[str]:
    """Every country's zones, under their present names."""
    return frozenset(filter(country_of, _places()))


def country_of(zone: str) -> str:
    """The code of a zone's country, or "" if it has none."""
    country: str = get_global("zone_territories").get(zone, "")
    return "" if country == "001" else country


@dataclass(frozen=True, slots=True)
class CityName(Text):
    """What to call a zone: its city, or else its offset."""

    zone: str

    def resolve(self, language: Language, markdown: bool) -> str:
        if self.zone in _places():
            return str(get_timezone_location(self.zone, language.locale, return_city=True))
        return f"UTC{datetime.now(ZoneInfo(self.zone)):%z}"[:-2].removesuffix("+00")


@dataclass(frozen=True, slots=True)
class CountryName(Text):
    code: str

    def resolve(self, language: Language, markdown: bool) -> str:
        return str(language.locale.territories[self.code])


def plain_name(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(one for one in _folded(name) if one.isalnum() or one == "/")


def _folded(name: str) -> str:
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKD", name)).casefold().strip()


def _named(typed: str) -> set[str]:
    if typed in _places() or re.fullmatch(r"Etc/GMT(-1[0-4]|\+1[0-2]|[+-]\d)", typed):
        return {typed}
    if not (offset := _OFFSET.fullmatch(_folded(typed))):
        parts = (_names().get(plain_name(part), set()) for part in typed.split(","))
        return set.intersection(*parts)
    sign, hours = int(f"{offset[1]}1"), int(offset[2])
    minutes = _FRACTIONS.get(offset[4], 1) if offset[4] else int(offset[3] or 0)
    if not minutes:
        # The database's own names for these have the opposite sign.
        return {f"Etc/GMT{-sign * hours:+}"} if sign * hours >= -12 else set()
    wanted = sign * timedelta(hours=hours, minutes=minutes)
    return {zone for zone in inhabited() if wanted in _offsets(zone, date.today().year)}


@cache
def _offsets(zone: str, year: int) -> tuple[timedelta | None, ...]:
    """A zone's offset on every other day of a year, which is enough to tell clocks apart."""
    first, there = datetime(year, 1, 1, 12, tzinfo=UTC), ZoneInfo(zone)
    return tuple(there.utcoffset(first + timedelta(days)) for days in range(0, 366, 2))


@cache
def _places() -> frozenset[str]:
    """Without the likes of EST, which ignores the summer time that its users keep."""
    return frozenset(one for one in available_timezones() if one.split("/")[0] in _REGIONS.split())


def _listed(file: str) -> list[list[str]]:
    rows = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return [row.split() for row in rows if row.split()[0] in _places() or row.startswith("UTC")]


@cache
def _people() -> Counter[str]:
    people = Counter[str]()
    for zone, thousands, *_ in _listed("cities.tsv"):
        people[zone] += int(thousands)
    return people


@cache
def _names() -> dict[str, set[str]]:
    """The zones that each name may mean. A zone's own name, or an abbreviation, beats a place."""
    places, own = defaultdict(set), defaultdict(set)
    for zone, _, *names in _listed("cities.tsv"):
        for name in names:
            places[name].add(zone)
    for zone in inhabited():
        region = get_global("meta_zones").get(zone)
        for language in spoken().values():
            place = (CityName(zone), CountryName(country_of(zone)))
            times = language.locale.meta_zones.get(region, {}).get("long", {})
            for name in (*(one.resolve(language, False) for one in place), *times.values()):
                places[plain_name(name)].add(zone)
    for zone in _places():
        city = plain_name(zone.rpartition("/")[2])
        own[plain_name(zone)].add(zone)
        if city not in _NAMESAKES.split():
            own[city].add(zone)
    for zone, *names in _listed("zone_names.tsv"):
        for name in names:
            own[plain_name(name)].add(zone)
    return {**places, **own}
