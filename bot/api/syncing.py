"""Telling Discord about our slash commands, but only when they have changed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.words.languages import ENGLISH, nearest

log = logging.getLogger(__name__)

COMMAND_CONTEXT = "slash command"
"""The gettext context of descriptions and choices, which Discord holds to 100 characters."""

_TRANSLATED = (
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.group_description,
    app_commands.TranslationContextLocation.parameter_description,
    app_commands.TranslationContextLocation.choice_name,
)
_LONGEST_TEXT, _LONGEST_NAME = 100, 32
_ENTRY_POINT = 4
_COMPARED = (
    "name",
    "description",
    "name_localizations",
    "description_localizations",
    "type",
    "required",
    "autocomplete",
    "channel_types",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "value",
    "nsfw",
    "contexts",
    "integration_types",
)


class CommandTranslator(app_commands.Translator):
    """Typed names stay English, so that everyone in a server can tell each other what to type."""

    def __init__(self) -> None:
        # The languages are looked up once, because `translate` is called 10,000 times at a start.
        spoken = {locale: nearest(locale.value) for locale in discord.Locale}
        self._languages = {locale: one for locale, one in spoken.items() if one != ENGLISH}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = self._languages.get(locale)
        is_on_a_menu = isinstance(context.data, app_commands.ContextMenu)
        if language is None or not (is_on_a_menu or context.location in _TRANSLATED):
            return None
        text = language.catalogue.pgettext(COMMAND_CONTEXT, string.message)
        # An overlong text would fail the whole sync, and Discord drops one equal to the English.
        fits = len(text) <= (_LONGEST_NAME if is_on_a_menu else _LONGEST_TEXT)
        return text if text != string.message and fits else None


async def sync_commands(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    translator = CommandTranslator()
    await tree.set_translator(translator)
    # discord.py's own call for this has no way to ask for the translations.
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    held = await client.http.request(route, params={"with_localizations": "true"})
    ours = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    # Enabling Activities makes an Entry Point command. Discord refuses a sync that leaves it out.
    kept = [one for one in held if one.get("type") == _ENTRY_POINT]
    if _by_name(one for one in held if one not in kept) != _by_name(ours):
        assert client.application_id is not None
        await client.http.bulk_upsert_global_commands(client.application_id, [*ours, *kept])
        log.info("Synced %d commands", len(ours))


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _comparable(command) for command in commands}


def _comparable(part: Mapping[str, Any]) -> dict[str, object]:
    """A command, option or choice without the ids that Discord adds or the defaults it drops."""
    fields = {key: part[key] for key in _COMPARED if _is_set(part.get(key))}
    if (permissions := part.get("default_member_permissions")) is not None:
        fields["permissions"] = int(permissions)
    for key in ("options", "choices"):
        fields[key] = [_comparable(inner) for inner in part.get(key) or ()]
    return fields


def _is_set(value: object) -> bool:
    return value is not False and value not in (None, "", [], {})
