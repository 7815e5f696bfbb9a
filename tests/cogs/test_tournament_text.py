"""Start times as people type them, and names as a picture gets them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.refusals import Refusal
from cogs.tournaments import pictures
from cogs.tournaments.schedule import next_week, read_start, readings


def utc(day_and_time):
    return datetime.fromisoformat(f"2026-{day_and_time}").replace(tzinfo=UTC).timestamp()


NOW = utc("10-21 12:00")  # A Wednesday. London is an hour ahead until that Sunday.
LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 30 minutes", "10-21 12:30"),
        (" In 1 hour and 5 mins ", "10-21 13:05"),
        ("in 1h 30m", "10-21 13:30"),
        ("in 1h30", "10-21 13:30"),
        ("in 20h30min", "10-22 08:30"),
        ("2 hours", "10-21 14:00"),
        ("1 hour 30 minutes", "10-21 13:30"),
        ("48h", "10-23 12:00"),
        ("1d 20h", "10-23 08:00"),
        ("90 min", "10-21 13:30"),
        ("at 20h30", "10-21 19:30"),
        ("Friday 20h30min", "10-23 19:30"),
        ("tomorrow 20h", "10-22 19:00"),
        ("Friday 20", "10-23 19:00"),
        ("00:30", "10-21 23:30"),
        ("Sunday 01:30 UTC", "10-25 01:30"),
        ("in 2h", "10-21 14:00"),
        ("2 days", "10-23 12:00"),
        ("20:00", "10-21 19:00"),
        ("２０：００", "10-21 19:00"),
        ("20.00 UTC", "10-21 20:00"),
        ("09:00", "10-22 08:00"),
        ("8 p.m.", "10-21 19:00"),
        ("12am", "10-21 23:00"),
        ("at 8pm", "10-21 19:00"),
        ("tomorrow at 7:30pm", "10-22 18:30"),
        ("8pm Friday", "10-23 19:00"),
        ("Fri, 20:00", "10-23 19:00"),
        ("on wednesday 11am", "10-28 11:00"),
        ("2026-12-01T19:30", "12-01 19:30"),
        *((one, "10-21 19:30") for one in ("20h30", "20h30min", "20 h 30 min", "20:30 Uhr")),
        *((one, "10-21 19:30") for one in ("20 Uhr 30", "20時半", "２０時３０分", "午後8時半")),
        *((one, "10-21 19:00") for one in ("20 Uhr", "20時", "20 heures", "às 20h", "20:00 hs")),
        *((one, "10-21 19:00") for one in ("в 20 часов", "в 8 вечера", "ce soir à 20h", "今夜8時")),
        *((one, "10-23 19:00") for one in ("am Freitag um 20 Uhr", "vendredi 20h", "金曜日の20時")),
        *(
            (one, "10-23 19:00")
            for one in ("sexta-feira às 20h", "в пятницу в 20:00", "金曜 20:00")
        ),
        *((one, "10-23 19:00") for one in ("el viernes a las 8 de la noche", "Friday evening 8")),
        *((one, "10-22 08:00") for one in ("mañana a las 9 de la mañana", "morgen früh 9 Uhr")),
        *(
            (one, "10-21 14:00")
            for one in ("dans 2 heures", "через 2 часа", "2時間後", "en 2 horas")
        ),
        *((one, "10-21 12:30") for one in ("in 30 Minuten", "daqui a 30 minutos", "30分後")),
        *((one, "12-01 19:30") for one in ("1.12.2026 19:30", "2026年12月1日 19時30分")),
        ("Sonntag 20 Uhr", "10-25 20:00"),
        ("日曜日 20時", "10-25 20:00"),
        ("3日後", "10-24 12:00"),
        ("8pm EST", "10-22 00:00"),
        ("20:00 cest", "10-21 18:00"),
        ("20:00Z", "10-21 20:00"),
        ("Friday 20:00 UTC+5:30", "10-23 14:30"),
        ("<t:1793000000:F>", "10-26 07:33:20"),
        *((one, "10-21 19:00") for one in ("\u200e20:00", "20:00\u200b", "`20:00`", "“8pm”")),
        *((one, "10-23 19:00") for one in ("8pm, Friday", '"Friday 8pm"', "`Fri 19:00 UTC`")),
        *((one, "10-23 22:00") for one in ("Friday 23:00", "Friday at 23", "vendredi 23h")),
        ("mar. 20h", "10-27 20:00"),
    ],
)
def test_a_start_is_read_as_it_was_meant(typed, meant):
    assert read_start(typed, LONDON, NOW) == utc(meant)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("at 8", "morning or evening"),
        ("Friday 8h30", "morning or evening"),
        ("Friday 7:30", "morning or evening"),
        ("Friday 10:30", "morning or evening"),
        ("in 30", "cannot read"),
        ("in 1:30", "cannot read"),
        ("Sunday 01:30", "clocks change"),
        ("2027-03-28 01:30", "clocks change"),
        ("8pm IST", "several time zones"),
        ("9時", "morning or evening"),
        ("8 Uhr", "morning or evening"),
        ("12 de la noche", "cannot read"),
        ("午前12時", "cannot read"),
        ("heute morgen 9 Uhr", "cannot read"),
        ("nächsten Freitag 20 Uhr", "cannot read"),
        ("8am evening", "cannot read"),
        ("25:00", "cannot read"),
        ("13pm", "cannot read"),
        ("03/04 20:00", "cannot read"),
        *((date, "cannot read") for date in ("Mar 20", "20 Mar", "mar. 20", "Mar 5", "05 mar")),
        *((date, "cannot read") for date in ("Friday 23", "el viernes 23", "on Thu, 22")),
        ("next Friday 20:00", "cannot read"),
        ("2026-02-30 20:00", "cannot read"),
        ("today 9am", "coming year"),
        ("in 400 days", "coming year"),
    ],
)
def test_a_start_that_is_unclear_or_past_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_start(typed, LONDON, NOW)


@pytest.mark.parametrize("zone", [LONDON, None])
@pytest.mark.parametrize(
    "typed",
    [
        *("1h30", "8 heures", "20H30M", "20h", "8h", "1h 30m", "20h, 30m", "24h"),
        *("20 hrs", "20 hours", "20 hours and 30 minutes", "2030 hrs", "0800 hours", "08 hours"),
        *("930h", "15", "8", "0:30", "0.45", "２０ｈ３０ｍ"),
    ],
)
def test_what_could_be_a_time_of_day_or_a_length_of_time_is_never_guessed(typed, zone):
    with pytest.raises(Refusal, match="time of day or a length of time"):
        read_start(typed, zone, NOW)


def test_a_bare_hour_is_a_time_of_day_to_someone_who_does_not_write_english():
    assert read_start("20h", LONDON, NOW, english=False) == utc("10-21 19:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20:00", ["10-21 19:00"]),
        ("20h", ["10-21 19:00", "10-22 08:00"]),
        ("Friday 8:30", ["10-23 19:30", "10-23 07:30"]),
        ("9時", ["10-21 20:00", "10-22 08:00"]),
        ("8 utc", ["10-21 20:00", "10-22 08:00"]),
    ],
)
def test_each_thing_that_a_start_may_mean_is_offered_in_a_form_that_is_accepted(typed, meant):
    offered = readings(typed, LONDON, NOW, english=True).values()
    assert [read_start(one, LONDON, NOW) for one in offered] == list(map(utc, meant))


def test_a_weekly_one_keeps_its_hour_when_the_clocks_change_and_skips_weeks_gone_by():
    friday = utc("10-23 19:00")
    assert next_week(friday, "Europe/London", NOW) == utc("10-30 20:00")
    assert next_week(friday, "Europe/London", utc("11-01 00:00")) == utc("11-06 20:00")


def test_a_picture_leaves_out_letters_that_it_would_draw_as_boxes():
    shown = [pictures._fitted(name, 500, bold=False) for name in ("Zoë 🦊", "𝓐𝓷𝓷 B", "山田")]
    assert shown == ["Zoë", "Ann B", "…"]
    assert pictures.can_spell("Zoë 🦊") and not pictures.can_spell("山田")
