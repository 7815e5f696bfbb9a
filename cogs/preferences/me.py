"""`/me`: a person's own settings, which hold in every server."""

from typing import Any, Literal

from discord import app_commands

from bot.refusals import Refusal, UnknownComponent
from bot.screens.screen import Accent, Button, Choice, Menu, Screen, component_id, row, screen
from bot.words.languages import nearest, spoken
from bot.words.text import Text, Words, bold, heading, lines, say, small
from bot.words.zones import read_zone
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, chosen_value, reply, update
from cogs.common.responder import Responder
from cogs.common.suggestions import Suggestions, suggest_among
from cogs.common.zone_picker import suggest_zones, zone_now, zone_picker
from cogs.preferences.languages import AUTOMATIC, chosen_language, language_menu
from storage.tables.people import PersonSettings

_AS_DISCORD = say("The same as my Discord")


class Me(Feature):
    prefix = "me"

    async def _suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        names: dict[str, Words] = {AUTOMATIC: _AS_DISCORD}
        names |= {code: language.name for code, language in spoken().items()}
        return suggest_among(interaction, typed, names)

    @app_commands.command(
        description="Your own language, view, turn pings and time zone, in every server"
    )
    @app_commands.describe(
        language="The language of replies that only you see",
        view="Pictures, or text that a screen reader can read",
        pings="Whether to ping you when it is your turn",
        zone="Your time zone, such as London",
    )
    @app_commands.autocomplete(language=_suggest, zone=suggest_zones)
    @answered
    async def me(
        self,
        interaction: Interaction,
        language: str | None = None,
        view: Literal["pictures", "text"] | None = None,
        pings: bool | None = None,
        zone: app_commands.Range[str, 1, 60] | None = None,
    ) -> None:
        changes: dict[str, Any] = {}
        if language is not None:
            changes["language"] = _read_language(language)
        if view is not None:
            changes["text_view"] = view == "text"
        if pings is not None:
            changes["pings"] = pings
        if zone is not None:
            changes["zone"] = read_zone(zone).key
        await reply(interaction, await self._change(interaction, **changes), private=True)

    @on_click("language")
    async def _language(self, interaction: Interaction) -> None:
        code = chosen_language(interaction)
        await update(interaction, await self._change(interaction, language=code))

    @on_click("ask-zone")
    async def _ask_zone(self, interaction: Interaction) -> None:
        await update(interaction, zone_picker(interaction, component_id("me", "zone")))

    @on_click("zone")
    async def _zone(self, interaction: Interaction, zone: str) -> None:
        await update(interaction, await self._change(interaction, zone=read_zone(zone).key))

    @on_click("switch")
    async def _switch(self, interaction: Interaction, name: str) -> None:
        if not isinstance(getattr(PersonSettings(), name, None), bool):
            raise UnknownComponent
        on = chosen_value(interaction, ("on", "off")) == "on"
        await update(interaction, await self._change(interaction, **{name: on}))

    async def _change(self, interaction: Interaction, **changes: Any) -> Screen:
        if changes:
            Responder.of(interaction).acknowledge_soon()
            await self.bot.people.change(interaction.user.id, **changes)
        return _screen(interaction, self.bot.people.settings(interaction.user.id))


def _read_language(typed: str) -> str | None:
    """A suggestion's value, or a language's code or name, in that language or in English."""
    wanted = typed.strip().replace("_", "-").casefold()
    if wanted == AUTOMATIC:
        return None
    for code, language in spoken().items():
        in_english = language.locale.get_language_name("en") or ""
        if wanted in (code.casefold(), language.name.casefold(), in_english.casefold()):
            return code
    if related := nearest(wanted):
        return related.code
    raise Refusal(say("Parlour does not speak that yet. Pick from the list in `language`."))


def _screen(interaction: Interaction, now: PersonSettings) -> Screen:
    def menu(name: str, title: Text, *choices: Choice) -> tuple[Text, Menu]:
        return bold(title), Menu(component_id("me", "switch", name), title, choices)

    in_words = say("For a screen reader. `/game move` takes typed moves.")
    zone = zone_now(interaction, now.zone) if now.zone else say("Choose…")
    return screen(
        lines(heading(say("Your settings")), small(say("They follow you to every server."))),
        bold(say("Language")),
        language_menu(component_id("me", "language"), now.language, _AS_DISCORD),
        *menu(
            "text_view",
            say("View"),
            Choice(say("Pictures"), "off", chosen=not now.text_view),
            Choice(say("Text"), "on", in_words, chosen=now.text_view),
        ),
        *menu(
            "pings",
            say("Turn pings"),
            Choice(say("Ping me on my turn"), "on", chosen=now.pings),
            Choice(say("Never ping me"), "off", say("Your clock still runs."), not now.pings),
        ),
        *menu(
            "forced_moves",
            say("When only one card is legal"),
            Choice(say("Play it for me"), "on", chosen=now.forced_moves),
            Choice(say("Wait for my tap"), "off", chosen=not now.forced_moves),
        ),
        bold(say("Time zone")),
        row(Button(zone, component_id("me", "ask-zone"), emoji="🕒")),
        accent=Accent.WAIT,
    )
