"""Choosing a time zone by taps."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from storage.tables import tournaments
from tests.journeys import MENU, ids, labels, parts


async def open_picker(world, locale="en-US"):
    world.locales[world.ann.id] = locale
    await world.ann.slash(world.channel, "me")
    await world.tap(world.ann, world.private(world.ann), "ask-zone")
    return world.private(world.ann)


def saved(world):
    return world.bot.people.settings(world.ann.id).zone


@pytest.mark.parametrize(
    ("locale", "city", "zone"),
    [("ja", "Tokyo", "Asia/Tokyo"), ("en-US", "New York", "America/New_York")],
)
async def test_the_likeliest_zone_for_a_language_is_one_tap(world, locale, city, zone):
    picker = await open_picker(world, locale)
    assert labels(picker)[0].startswith(city)
    await world.tap(world.ann, picker, labels(picker)[0])
    await world.restart()
    assert saved(world) == zone


@pytest.mark.parametrize("zone", ["Asia/Kathmandu", "Australia/Adelaide", "America/Phoenix"])
async def test_any_clock_is_found_by_its_hour_and_then_its_place(world, zone):
    picker = await open_picker(world)
    shown_at = int(ids(picker, "hour")[0].rpartition(":")[2])
    await world.wait(3600)
    hour = datetime.fromtimestamp(shown_at, ZoneInfo(zone)).hour
    await world.pick(world.ann, picker, "hour", str(hour))
    assert saved(world) is None
    await world.pick(world.ann, world.private(world.ann), "place", zone)
    assert saved(world) == zone


async def test_every_hour_leads_to_a_zone_in_any_of_discords_languages(world):
    picker = await open_picker(world, "es-419")
    for hour in parts(picker, MENU)[0]["options"]:
        await world.pick(world.ann, world.private(world.ann), "hour", hour["value"])
        await world.tap(world.ann, world.private(world.ann), "ask-zone")


async def test_a_typed_zone_is_kept_until_the_person_is_forgotten(world):
    await world.ann.slash(world.channel, "me", zone="Mumbai")
    assert saved(world) == "Asia/Kolkata"
    await world.ann.slash(world.channel, "forget-me")
    await world.tap(world.ann, world.private(world.ann), "erase")
    assert saved(world) is None


async def test_a_start_is_shown_as_it_is_read_and_is_in_ones_own_zone(world):
    async def offered(option, typed):
        found = await world.mod.autocomplete(world.channel, "tournament create", option, typed)
        return [(choice["name"], choice["value"]) for choice in found]

    assert "time zone" in (await offered("start", "20h30"))[0][0]
    assert (await offered("zone", "Mumbai"))[0][1] == "Asia/Kolkata"
    await world.mod.slash(world.channel, "me", zone="Mumbai")
    ((shown, value),) = await offered("start", "20h30")
    assert shown.endswith("20:30 · Kolkata")
    await world.mod.slash(
        world.channel, "tournament create", game="othello", start=value, weekly=True
    )
    made = await world.bot.store.read(tournaments.load, 1)
    assert made.starts_at % 86400 == 15 * 3600 and made.plan.zone == "Asia/Kolkata"
