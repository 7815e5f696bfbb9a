"""`/me`: a person's own settings, which hold in every server."""

from typing import Any, Literal

from discord import app_commands

from bot.refusals import Refusal
from bot.screens.screen import Accent, Block, Button, component_id, row, screen
from bot.words.languages import nearest, spoken
from bot.words.text import Words, bold, heading, lines, say, small
from bot.words.zones import plain_name, read_zone
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, look_up, show_menu
from cogs.common.responder import Responder
from cogs.common.suggestions import Suggestions, suggest_among
from cogs.common.zone_picker import ask_zone_id, suggest_zones, zone_now
from cogs.preferences.setting import Setting, language_setting

_AUTOMATIC = "auto"
_AS_DISCORD = say("The same as my Discord")


def _settings() -> dict[str, Setting]:
    """By their names in `PersonSettings`."""
    return {
        "language": language_setting(_AS_DISCORD),
        "text_view": Setting(
            say("View"),
            {False: say("Pictures"), True: say("Text")},
            notes={True: say("For a screen reader. `/game move` takes typed moves.")},
        ),
        "pings": Setting(
            say("Turn pings"),
            {True: say("Ping me on my turn"), False: say("Never ping me")},
            notes={False: say("Your clock still runs.")},
        ),
        "forced_moves": Setting(
            say("When only one card is legal"),
            {True: say("Play it for me"), False: say("Wait for my tap")},
        ),
    }


class Me(Feature):
    prefix = "me"

    async def _suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        names: dict[str, Words] = {_AUTOMATIC: _AS_DISCORD}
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
        await self._change(interaction, changes)

    @on_click("pick")
    async def _pick(self, interaction: Interaction, name: str) -> None:
        await self._change(interaction, {name: look_up(_settings(), name).picked(interaction)})

    async def _change(self, interaction: Interaction, changes: dict[str, Any]) -> None:
        if changes:
            Responder.of(interaction).acknowledge_soon()
            await self.bot.people.change(interaction.user.id, **changes)
        await self._show(interaction)

    @on_click("show")
    async def _show(self, interaction: Interaction) -> None:
        now = self.bot.people.settings(interaction.user.id)
        menus: list[Block] = []
        for name, setting in _settings().items():
            menu_id = component_id("me", "pick", name)
            menus += [bold(setting.title), setting.menu(menu_id, getattr(now, name))]
        zone = zone_now(interaction, now.zone) if now.zone else say("Choose…")
        shown = screen(
            lines(heading(say("Your settings")), small(say("They follow you to every server."))),
            *menus,
            bold(say("Time zone")),
            row(Button(zone, ask_zone_id(component_id("me", "show")), emoji="🕒")),
            accent=Accent.WAIT,
        )
        await show_menu(interaction, shown)


def _read_language(typed: str) -> str | None:
    """A suggestion's value, or a language's code or name, in that language or in English."""
    wanted = typed.strip().replace("_", "-").casefold()
    if wanted == _AUTOMATIC:
        return None
    for code, language in spoken().items():
        names = code, language.name, language.locale.get_language_name("en") or code
        if plain_name(typed) in map(plain_name, names):
            return code
    if related := nearest(wanted):
        return related.code
    raise Refusal(say("Parlour does not speak that yet. Pick from the list in `language`."))
