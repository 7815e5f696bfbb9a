"""The `start` option: in whose zone and language it is read, and showing that as it is typed."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from bot.refusals import Refusal
from bot.words.languages import ENGLISH
from bot.words.text import Text, markup
from bot.words.zones import CityName, read_zone
from cogs.common.looks import own_language
from cogs.common.replies import Interaction
from cogs.common.suggestions import Suggestions, suggestions
from cogs.tournaments import schedule
from cogs.tournaments.time_words import tidied

_LONGEST = 56
"""This leaves room for `in` or `pm` in an option of 60 characters."""


def read(interaction: Interaction, start: str, zone: str | None) -> tuple[float, ZoneInfo | None]:
    """The moment, and the zone whose clock a weekly tournament then follows."""
    where, english = _zone(interaction, start, zone), own_language(interaction) == ENGLISH
    return schedule.read_start(start, where, interaction.client.clock(), english=english), where


async def suggest(interaction: Interaction, typed: str) -> Suggestions:
    """How it is being read, or each thing that it may mean, or else why it would be refused."""
    typed, now = tidied(typed)[:_LONGEST] or "in 30 minutes", interaction.client.clock()
    english = own_language(interaction) == ENGLISH
    try:
        where = _zone(interaction, typed, interaction.namespace.zone)
        found = schedule.readings(typed, where, now, english=english)
    except Refusal as refusal:
        return suggestions(interaction, [(refusal.words, typed)])
    return suggestions(
        interaction,
        ((_shown(interaction, one, at, where), one) for at, one in found.items()),
    )


def _zone(interaction: Interaction, start: str, zone: str | None) -> ZoneInfo | None:
    named = read_zone(zone) if zone else schedule.zone_in(start)[1]
    saved = interaction.client.people.settings(interaction.user.id).zone
    return named or (ZoneInfo(saved) if saved else None)


def _shown(interaction: Interaction, typed: str, moment: float, zone: ZoneInfo | None) -> Text:
    zone = zone or ZoneInfo("UTC")
    there, locale = datetime.fromtimestamp(moment, zone), own_language(interaction).locale
    day = format_skeleton("MMMEd", there.date(), locale=locale)
    return markup("{} → {} {} · {}", typed, day, f"{there:%H:%M}", CityName(zone.key))
