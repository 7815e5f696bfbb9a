"""Reading a start time as people type it, and finding the same hour a week on."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.refusals import Refusal
from bot.words.text import say

LATEST_START_SECONDS = 10 * 60
"""How late a tournament with a fast clock may still start automatically."""

_FURTHEST = timedelta(days=366)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = r"(\d{1,4}) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)(?:,? (?:and )?)?"
_SECONDS = {"d": 86400, "h": 3600, "m": 60}
_STAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_DAY_AND_HOUR = re.compile(
    r"(?:(?:on )?(?P<day>[a-z]+|\d{4}-\d\d-\d\d)[ ,t]+)??(?:at )?"
    r"(?P<hour>\d\d?)(?:(?:[:.]| ?h ?)(?P<minute>\d\d)(?: ?min)?| ?h)?"
    r" ?(?P<half>[ap])?(?(half)\.?m\.?)"
    r"(?: (?P<later_day>[a-z]{4,}|mon|tue|wed|thu|fri|sat|sun))?(?P<utc> ?(?:utc|gmt|z))?"
)
# Much of the world writes a time of day as 20h, 20h30min, 20 hrs or 2030 hours. Only an hour that
# is spelled out, as in "2 hours", is surely a length of time. A lone 15 or 0:30 may be minutes.
_TIME_OR_LENGTH = re.compile(
    r"(?![1-9] ?hour|1[0-2] ?hour)(?:[01]?\d|2[0-4])(?:[0-5]\d)? ?h(?:ours?|rs?)?"
    r"(?:,? ?(?:and )?[0-5]?\d ?(?:m(?:inutes?|ins?)?)?)?"
    r"|[01]?\d|2[0-4]|0[:.]\d\d"
)
_UNREADABLE = say(
    "I cannot read that `start`. Write it like `in 30 minutes`, `20:00`, `Friday 8pm` or "
    "`2030-01-31 19:30`, and put any time zone in `zone`."
)


def read_start(typed: str, zone: ZoneInfo | None, now: float) -> float:
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    text = re.sub(r"^(in \d+ ?h ?\d\d)$", r"\1m", text)
    if stamp := _STAMP.fullmatch(text):
        start = float(stamp[1])
    elif _TIME_OR_LENGTH.fullmatch(text.rstrip(",")):
        raise Refusal(
            say(
                "That could be a time of day or a length of time. Write it like `20:30`, or like "
                "`in 2 hours`."
            )
        )
    elif re.fullmatch(f"(?:in )?(?:{_SPAN})+", text):
        start = now + sum(int(count) * _SECONDS[unit[0]] for count, unit in re.findall(_SPAN, text))
    elif text.startswith("in "):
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


def _on_the_clock(text: str, zone: ZoneInfo | None, now: float) -> float:
    found = _DAY_AND_HOUR.fullmatch(text)
    if not found or (found["day"] and found["later_day"]):
        raise Refusal(_UNREADABLE)
    hour, half = int(found["hour"]), found["half"]
    if half and not 1 <= hour <= 12:
        raise Refusal(_UNREADABLE)
    if not half and 1 <= hour <= 12 and not found["hour"].startswith("0"):
        raise Refusal(say("Is that morning or evening? Write it like `10am` or `10:30pm`."))
    clock_zone = UTC if found["utc"] else zone
    if clock_zone is None:
        raise Refusal(
            say(
                "Discord does not tell me your time zone. Add `zone`, or give a `start` like "
                "`in 2 hours`."
            )
        )
    try:
        at = time(hour % 12 + 12 * (half == "p") if half else hour, int(found["minute"] or 0))
        days = _days(found["day"] or found["later_day"], datetime.fromtimestamp(now, clock_zone))
        starts = [datetime.combine(day, at, clock_zone) for day in days]
    except ValueError:
        raise Refusal(_UNREADABLE) from None
    start = next((one for one in starts if one.replace(fold=1).timestamp() > now), starts[0])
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
    named = [day for day in week if len(word) > 2 and _WEEKDAYS[day.weekday()].startswith(word)]
    return named or [date.fromisoformat(word)]


def next_week(start: float, zone: str, now: float) -> float:
    """The first time after `start` and `now` with the same local weekday and hour as `start`."""
    moment = datetime.fromtimestamp(start, ZoneInfo(zone))
    while moment.timestamp() <= max(start, now):
        moment += timedelta(weeks=1)
    return moment.timestamp()
