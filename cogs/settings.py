"""`/settings`: one private screen on which every change takes effect at once."""

from typing import Any

from discord import ButtonStyle, app_commands

from bot.client import Parlour
from bot.refusals import UnknownComponent
from cogs.common.checks import require_manager
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import (
    Interaction,
    acknowledge,
    chosen_number,
    chosen_values,
    read_number,
    reply,
    server_of,
    update,
)
from cogs.common.screen import (
    Accent,
    Button,
    ChannelMenu,
    Choice,
    Menu,
    Screen,
    component_id,
    rows,
    screen,
)
from cogs.common.wording import count, duration
from cogs.hearts import house_rules
from engines.hearts.options import Rules

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_TURN_SECONDS = (
    *(minutes * _MINUTE for minutes in (1, 2, 5, 10, 30)),
    *(hours * _HOUR for hours in (1, 4, 12)),
    *(days * _DAY for days in (1, 2, 3, 5)),
)
_GAMES_PER_CHANNEL = (1, 2, 3, 5, 10, 15, 25)
_SWITCHES = {"threads": "A thread for each game", "pings": "Turn pings", "pictures": "Pictures"}


class Settings(Feature):
    prefix = "settings"

    @app_commands.command(description="How Parlour works in this server (Manage Server)")
    @app_commands.default_permissions(manage_guild=True)
    @answered
    async def settings(self, interaction: Interaction) -> None:
        require_manager(interaction)
        await reply(interaction, self._screen(interaction), private=True)

    @on_click("switch")
    async def _switch(self, interaction: Interaction, name: str, on: int) -> None:
        if name not in _SWITCHES:
            raise UnknownComponent
        await self._change(interaction, **{name: bool(on)})

    @on_click("channels")
    async def _channels(self, interaction: Interaction) -> None:
        await self._change(interaction, channels=list(map(read_number, chosen_values(interaction))))

    @on_click("turn")
    async def _turn(self, interaction: Interaction) -> None:
        await self._change(interaction, turn_seconds=chosen_number(interaction, _TURN_SECONDS))

    @on_click("games")
    async def _games(self, interaction: Interaction) -> None:
        await self._change(
            interaction, games_per_channel=chosen_number(interaction, _GAMES_PER_CHANNEL)
        )

    @on_click("hearts")
    async def _hearts(self, interaction: Interaction, menu: str) -> None:
        all_rules = self.bot.servers.settings(server_of(interaction)).house_rules
        rules = Rules.from_options(all_rules.get("hearts", {}))
        rules = house_rules.changed(rules, menu, chosen_values(interaction))
        await self._change(interaction, house_rules={**all_rules, "hearts": rules.to_options()})

    async def _change(self, interaction: Interaction, **changes: Any) -> None:
        # The permission may have been taken away since the screen was opened.
        require_manager(interaction)
        await acknowledge(interaction)
        await self.bot.servers.change(server_of(interaction), **changes)
        await update(interaction, self._screen(interaction))

    def _screen(self, interaction: Interaction) -> Screen:
        now = self.bot.servers.settings(server_of(interaction))
        turns = [
            Choice(f"{duration(seconds)} a turn", str(seconds), chosen=seconds == now.turn_seconds)
            for seconds in _TURN_SECONDS
        ]
        limits = [
            Choice(
                f"{count(n, 'game')} a channel at once", str(n), chosen=n == now.games_per_channel
            )
            for n in _GAMES_PER_CHANNEL
        ]
        no_threads = now.threads and not interaction.app_permissions.create_public_threads
        rules = Rules.from_options(now.house_rules.get("hearts", {}))
        return screen(
            "### Parlour's settings\n**Allowed channels**",
            ChannelMenu(component_id("settings", "channels"), "Every channel", tuple(now.channels)),
            "**Limits**",
            Menu(component_id("settings", "turn"), "Time per turn", tuple(turns)),
            Menu(component_id("settings", "games"), "Games per channel", tuple(limits)),
            "**Tap to switch**",
            *rows([_switch(name, getattr(now, name)) for name in _SWITCHES]),
            "⚠️ Give me the Create Public Threads permission, or games stay in the channel."
            if no_threads
            else None,
            "**Default Hearts rules**",
            *house_rules.menus(rules, lambda menu: component_id("settings", "hearts", menu)),
            accent=Accent.WAIT,
        )


def _switch(name: str, on: bool) -> Button:
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return Button(
        f"{_SWITCHES[name]}: {'on' if on else 'off'}",
        component_id("settings", "switch", name, int(not on)),
        style,
    )


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Settings(bot))
