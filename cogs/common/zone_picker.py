"""Choosing a time zone by taps: first by the time that it is now, then by place."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import format_time

from bot.screens.screen import (
    CHOICES_IN_A_MENU,
    Accent,
    Button,
    Choice,
    Menu,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Text, Words, bold, joined, lines, markup, say, small
from bot.words.zones import (
    CityName,
    CountryName,
    by_clock,
    country_of,
    inhabited,
    likelihood,
    read_zone,
    zones_like,
)
from cogs.common.feature import Feature, on_click
from cogs.common.looks import language_code
from cogs.common.replies import Interaction, accept, chosen_number, chosen_value, update
from cogs.common.router import route
from cogs.common.suggestions import Suggestions, suggestions

_COUNTRIES_NAMED = 4


def zone_picker(interaction: Interaction, then: str, why: Words | None = None) -> Screen:
    """A private screen that saves a person's zone, and then goes on as a click on `then` would."""
    now, locale = int(interaction.client.clock()), _locale(interaction)
    clocks = [zones[0] for zones in by_clock(inhabited(), locale)]
    least = likelihood(clocks[0], locale) / 8
    likely = [zone for zone in clocks[:3] if likelihood(zone, locale) >= least]
    # Each time is found once, since `ZoneInfo` reads its file again for all but a few zones.
    local, hours = {zone: _at(now, zone).time() for zone in clocks}, []
    for hour in sorted({one.hour for one in local.values()}):
        there = [zone for zone in clocks if local[zone].hour == hour]
        times = sorted({local[zone] for zone in there})
        label = " / ".join(format_time(one, "short", locale=locale) for one in times)
        hours.append(Choice(label, str(hour), joined(", ", map(CityName, there[:3]))))
    return screen(
        lines(bold(say("What time is it where you are?")), why and small(why)),
        row(*(Button(zone_now(interaction, zone), _id("save", then, zone)) for zone in likely)),
        Menu(_id("hour", then, now), say("Another time or place"), tuple(hours)),
        accent=Accent.WAIT,
    )


def zone_now(interaction: Interaction, zone: str) -> Text:
    """A zone's city and the time there, such as "Berlin 14:05"."""
    locale, now = _locale(interaction), _at(interaction.client.clock(), zone)
    return markup("{} {}", CityName(zone), format_time(now, "short", locale=locale))


async def suggest_zones(interaction: Interaction, typed: str) -> Suggestions:
    zones = await interaction.client.workers.quick.run(zones_like, typed, _locale(interaction))
    return suggestions(interaction, ((zone_now(interaction, zone), zone) for zone in zones))


class ZonePicker(Feature):
    prefix = "zone"

    @on_click("hour")
    async def _hour(self, interaction: Interaction, then: str, shown_at: int) -> None:
        hour, locale = chosen_number(interaction, range(24)), _locale(interaction)
        clocks = by_clock((one for one in inhabited() if _at(shown_at, one).hour == hour), locale)
        if len(clocks) == 1:
            return await self._save(interaction, then, clocks[0][0])
        places = []
        for zones in clocks[:CHOICES_IN_A_MENU]:
            countries = dict.fromkeys(map(country_of, zones))
            named = joined(", ", map(CountryName, list(countries)[:_COUNTRIES_NAMED]))
            places.append(Choice(zone_now(interaction, zones[0]), zones[0], named))
        why = say("They change their clocks on different days, or never.")
        asking = screen(
            lines(bold(say("Which of these keeps your time?")), small(why)),
            Menu(_id("place", then), say("Pick a place"), tuple(places)),
            row(Button(say("Back"), ask_zone_id(then))),
            accent=Accent.WAIT,
        )
        return await update(interaction, asking)

    @on_click("place")
    async def _place(self, interaction: Interaction, then: str) -> None:
        await self._save(interaction, then, chosen_value(interaction, inhabited()))

    @on_click("save")
    async def _save(self, interaction: Interaction, then: str, zone: str) -> None:
        await accept(interaction)
        await self.bot.people.change(interaction.user.id, zone=read_zone(zone).key)
        await route(interaction, then.replace("/", ":"))

    @on_click("ask-zone")
    async def _ask(self, interaction: Interaction, then: str) -> None:
        await update(interaction, zone_picker(interaction, then))


def ask_zone_id(then: str) -> str:
    """The id of a button that opens `zone_picker`."""
    return _id("ask-zone", then)


def _id(action: str, then: str, *more: object) -> str:
    return component_id("zone", action, then.replace(":", "/"), *more)


def _at(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone))


def _locale(interaction: Interaction) -> Locale:
    """The person's language, even if we have no catalogue for it, with its home country."""
    code = language_code(interaction).replace("-", "_")
    return Locale.parse(get_global("likely_subtags").get(code, code))
