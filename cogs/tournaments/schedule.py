"""Reading a start time as people type it, and finding the same hour a week on."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.refusals import Refusal
from bot.words.text import say
from bot.words.zones import is_abbreviation, read_zone
from cogs.tournaments.time_words import WEEKDAYS, in_english, tidied

LATEST_START_SECONDS = 10 * 60
"""How late a tournament with a fast clock may still start automatically."""

_FURTHEST = timedelta(days=366)
_SPAN = r"(\d{1,4}) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)(?:,? (?:and )?)?"
_SECONDS = {"d": 86400, "h": 3600, "m": 60}
_STAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_DAY_AND_HOUR = re.compile(
    r"(?:(?:on |at )?(?P<day>[a-z]+|\d{4}-\d\d-\d\d)[ ,t]+)??(?:at )?"
    r"(?P<hour>\d\d?)(?:(?:[:.]| ?h ?| oclock )(?P<minute>\d\d)(?: ?min)?)?(?: ?h| ?hrs| oclock)?"
    r"(?:[ ,]+(?:on )?(?P<later_day>[a-z]{4,}|mon|tue|wed|thu|fri|sat|sun))?"
)
_PART_OF_DAY = re.compile(r"(?<![a-z])([ap]\.?m|morning|afternoon|evening)(?![a-z])\.?")
_HOURS = {
    "am": {hour: hour % 12 for hour in range(1, 13)},
    "pm": {hour: hour % 12 + 12 for hour in range(1, 13)},
    # People disagree on whether these reach to twelve, so they do not.
    "morning": {hour: hour for hour in range(1, 12)},
    "afternoon": {said: hour for hour in range(13, 24) for said in (hour, hour - 12)},
    "evening": {said: hour for hour in range(17, 24) for said in (hour, hour - 12)},
}
"""In each part of the day, what each hour is on the 24-hour clock."""
_ZONE_AT_END = re.compile(r"(.*?) ?((?<![a-z])(?:z|[a-z]{2,4}|мск)(?:[+-][\d:.]+)?)")
# Much of the world writes a time of day as 20h, 20h30min, 20 hrs or 2030 hours. Only an hour that
# is spelled out, as in "2 hours", is surely a length of time. A lone 15 or 0:30 may be minutes.
_TIME_OR_LENGTH = re.compile(
    r"(?![1-9] ?hour|1[0-2] ?hour)(?:[01]?\d|2[0-4])(?:[0-5]\d)? ?h(?:ours?|rs?)?"
    r"(?:,? ?(?:and )?[0-5]?\d ?(?:m(?:inutes?|ins?)?)?)?"
    r"|[01]?\d|2[0-4]|0[:.]\d\d"
)
_LATE_HOUR = r"(?:0\d|1[3-9]|2[0-3]) ?h"
"""With minutes after it this is a time of day, and outside English it is one without them too."""
_IN_MARCH = re.compile(r"mar\.? \d\d?|\d\d? mar\.?")
"""A date, which would otherwise be read as an hour on a French or Spanish Tuesday."""
_UNREADABLE = say(
    "I cannot read that `start`. Write it like `in 30 minutes`, `20:00`, `Friday 8pm` or "
    "`2030-01-31 19:30`, and put any time zone in `zone`."
)


class TwoReadings(Refusal):
    """A start could mean either of two times."""


def zone_in(typed: str) -> tuple[str, ZoneInfo | None]:
    """Split off a zone that ends a start, as in `8pm EST`. Raises `Refusal` if it is ambiguous."""
    found = _ZONE_AT_END.fullmatch(tidied(typed))
    if found and is_abbreviation(found[2]):
        return found[1], read_zone(found[2].upper())
    return typed, None


def read_start(typed: str, zone: ZoneInfo | None, now: float, *, english: bool = True) -> float:
    """`english` is whether its writer speaks English, in which `20h` may be a length of time."""
    typed, own_zone = zone_in(typed)
    text = re.sub(r"^(in \d+ ?h ?\d\d)$", r"\1m", in_english(typed))
    foreign = not english or in_english(typed) != tidied(typed)
    if stamp := _STAMP.fullmatch(tidied(typed)):
        start = float(stamp[1])
    elif own_zone or re.fullmatch(rf"{_LATE_HOUR}( ?\d\d( ?min)?){'?' * foreign}", text):
        start = _on_the_clock(text, own_zone or zone, now)
    elif _TIME_OR_LENGTH.fullmatch(text.rstrip(",")):
        raise TwoReadings(
            say(
                "That could be a time of day or a length of time. Write it like `20:30`, or like "
                "`in 2 hours`."
            )
        )
    elif re.fullmatch(f"(?:in )?(?:{_SPAN})+", text):
        start = now + sum(int(count) * _SECONDS[unit[0]] for count, unit in re.findall(_SPAN, text))
    elif text.startswith("in ") or _IN_MARCH.fullmatch(tidied(typed)):
        raise Refusal(_UNREADABLE)
    else:
        start = _on_the_clock(text, zone, now)
    if not now < start < now + _FURTHEST.total_seconds():
        raise Refusal(
            # Translators: Discord shows {when} as a full date and time, which is past or far off.
            say(
                "That would be {when}. Pick a `start` in the coming year.",
                when=f"<t:{start:.0f}:F>",
            )
        )
    return start


def readings(typed: str, zone: ZoneInfo | None, now: float, *, english: bool) -> dict[float, str]:
    """Each moment that a start may mean, with a way to write it that means only that one."""
    try:
        return {read_start(typed, zone, now, english=english): typed}
    except TwoReadings:
        bare, found = tidied(zone_in(typed)[0]), dict[float, str]()
        ending = tidied(typed).removeprefix(bare)
        for one in (f"at {typed}", f"{bare} pm{ending}", f"{bare} am{ending}", f"in {typed}"):
            with suppress(Refusal):
                found.setdefault(read_start(one, zone, now), one)
        if not found:
            raise
        return found


def _on_the_clock(text: str, zone: ZoneInfo | None, now: float) -> float:
    parts = _PART_OF_DAY.findall(text)
    found = _DAY_AND_HOUR.fullmatch(tidied(_PART_OF_DAY.sub(" ", text)))
    if not found or (found["day"] and found["later_day"]) or len(parts) > 1:
        raise Refusal(_UNREADABLE)
    hour = int(found["hour"])
    if not parts and 1 <= hour <= 12 and not found["hour"].startswith("0"):
        raise TwoReadings(say("Is that morning or evening? Write it like `10am` or `10:30pm`."))
    if zone is None:
        raise Refusal(
            say(
                "Discord does not tell me your time zone. Add `zone`, or give a `start` like "
                "`in 2 hours`."
            )
        )
    try:
        hour = _HOURS[parts[0].replace(".", "")][hour] if parts else hour
        at = time(hour, int(found["minute"] or 0))
        days = _days(found["day"] or found["later_day"], datetime.fromtimestamp(now, zone))
        starts = [datetime.combine(day, at, zone) for day in days]
    except (KeyError, ValueError):
        raise Refusal(_UNREADABLE) from None
    start = next((one for one in starts if one.replace(fold=1).timestamp() > now), starts[0])
    if re.fullmatch(f"(?:on )?{found['day']}[ ,]+{start.day}", text):
        raise Refusal(_UNREADABLE)  # "Friday 23" may be Friday the 23rd.
    if start.timestamp() != start.replace(fold=1).timestamp():
        raise Refusal(
            say("The clocks change then, so that time comes twice or not at all. Give it in UTC.")
        )
    return start.timestamp()


def _days(word: str | None, now: datetime) -> list[date]:
    """The days that a word may mean, the soonest first. Raises `ValueError`."""
    week = [now.date() + timedelta(days=ahead) for ahead in range(8)]
    if word is None:
        return week
    if word in ("today", "tonight", "tomorrow"):
        return [week[word == "tomorrow"]]
    named = [day for day in week if len(word) > 2 and WEEKDAYS[day.weekday()].startswith(word)]
    return named or [date.fromisoformat(word)]


def next_week(start: float, zone: str, now: float) -> float:
    """The first time after `start` and `now` with the same local weekday and hour as `start`."""
    moment = datetime.fromtimestamp(start, ZoneInfo(zone))
    while moment.timestamp() <= max(start, now):
        moment += timedelta(weeks=1)
    return moment.timestamp()
