from datetime import datetime, timedelta

import pytest

from bot.refusals import Refusal
from bot.words.zones import read_zone, zones_like


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("Europe/Paris", 2),
        (" new york ", -4),
        ("São Paulo", -3),
        ("utc", 0),
        ("UTC+2", 2),
        ("−05:00", -5),
        ("UTC – 5", -5),
        ("GMT+1.0", 1),
        ("+10.00", 10),
        ("Australia/Victoria", 10),
    ],
)
def test_a_zone_is_read_as_people_write_it(typed, hours):
    assert read_zone(typed).utcoffset(datetime(2026, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    "typed",
    ["", "EST", "IST", "Europe", "../etc", "UTC-14", "UTC+0.5", "San Juan", "Victoria", "West"],
)
def test_an_unknown_or_ambiguous_zone_is_refused(typed):
    with pytest.raises(Refusal):
        read_zone(typed)


def test_suggestions():
    assert zones_like("lond") == ["Europe/London"] and len(zones_like("")) == 25
