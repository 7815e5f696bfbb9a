from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel import Locale

from bot.refusals import Refusal
from bot.words.text import english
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
        ("UTC+5:30", 5.5),
        ("+0545", 5.75),
        ("GMT+5.5", 5.5),
        ("EST", -4),
        ("US/Eastern", -4),
        ("Birmingham, UK", 1),
        ("jst", 9),
        ("МСК", 3),
        ("Mumbai", 5.5),
        ("Bombay", 5.5),
        ("Seattle", -7),
        ("Москва", 3),
        ("Rio de Janeiro", -3),
        ("München", 2),
        ("大阪", 9),
        ("Deutschland", 2),
        ("日本標準時", 9),
    ],
)
def test_a_zone_is_read_as_people_write_it(typed, hours):
    assert read_zone(typed).utcoffset(datetime(2026, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    "typed", ["", "Europe", "../etc", "UTC-14", "UTC+0.5", "+5.2", "Paris, Texas"]
)
def test_an_unknown_zone_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        read_zone(typed)
    assert "do not know" in english(refused.value.words)


@pytest.mark.parametrize(
    ("typed", "among"),
    [
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("MST", {"America/Denver", "America/Phoenix"}),
        ("Birmingham", {"Europe/London", "America/Chicago"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("San Juan", {"America/Puerto_Rico", "America/Argentina/San_Juan"}),
        ("Victoria", {"America/Vancouver", "Australia/Melbourne"}),
        ("Brasil", {"America/Sao_Paulo", "America/Manaus"}),
        ("UTC+9:30", {"Australia/Darwin", "Australia/Adelaide"}),
    ],
)
def test_a_name_that_fits_several_clocks_is_asked_about(typed, among):
    with pytest.raises(Refusal) as refused:
        read_zone(typed)
    assert all(zone in english(refused.value.words) for zone in among)
    assert among <= set(zones_like(typed, Locale("en", "US")))


@pytest.mark.parametrize("typed", ["", "UTC+2", "-12", "+14", "utc", "a", "Seattle, WA", "IST"])
def test_whatever_is_suggested_is_accepted(typed):
    offered = zones_like(typed, Locale("en", "US"))
    assert offered and [read_zone(zone).key for zone in offered] == offered


def test_a_speakers_own_zones_are_suggested_first():
    assert zones_like("lond", Locale("en", "GB"))[0] == "Europe/London"
    assert zones_like("", Locale("pt", "BR"))[0] == "America/Sao_Paulo"
    assert zones_like("CST", Locale("en", "US"))[0] == "America/Chicago"


@pytest.mark.parametrize("code", ["en_US", "ja_JP", "de_DE"])
def test_an_unknown_place_is_offered_the_times_that_most_people_keep(code):
    def now_in(*zones):
        return {datetime.now(ZoneInfo(zone)).utcoffset() for zone in zones}

    offered = zones_like("Little Snoring", Locale.parse(code))[:25]
    wanted = "Asia/Kolkata Asia/Tokyo Europe/London America/Sao_Paulo America/Los_Angeles"
    assert now_in(*wanted.split()) <= now_in(*offered)
