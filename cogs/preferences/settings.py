"""`/settings`: one private screen on which every change takes effect at once."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.refusals import Refusal, UnknownComponent
from bot.screens.screen import (
    Accent,
    Beside,
    Block,
    Button,
    ButtonStyle,
    ChannelMenu,
    RoleMenu,
    Screen,
    component_id,
    rows,
    screen,
)
from bot.words.text import bold, heading, plural, say
from cogs.common.checks import allowed_channels, require_manager
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import (
    Interaction,
    acknowledge,
    chosen_number,
    chosen_values,
    look_up,
    read_number,
    reply,
    server_of,
    update,
)
from cogs.play import clock_options
from cogs.play.game_cog import game_cogs
from cogs.preferences.setting import Setting, language_setting
from storage.tables.games import Clock
from storage.tables.servers import ServerSettings

_GAMES_PER_CHANNEL = (1, 2, 3, 5, 10, 15, 25)
# Each one's label when it is off, and when it is on.
_SWITCHES = {
    "threads": (say("A thread for each game: off"), say("A thread for each game: on")),
    "pings": (say("Turn pings: off"), say("Turn pings: on")),
    "pictures": (say("Pictures: off"), say("Pictures: on")),
}
_SET_UP = Button(say("Set up"), component_id("setup", "start"), ButtonStyle.primary)
_NO_MENTION = say("⚠️ Allow anyone to mention that role, or my pings will not reach it.")
_NO_THREADS = say("⚠️ Give me the Create Public Threads permission, or games stay in the channel.")


def _menus() -> dict[str, Setting]:
    """By their names in `ServerSettings`."""
    turns = {one: clock_options.name(Clock(one)) for one in clock_options.DEFAULT_SECONDS}
    limits = {
        count: plural("{count} game a channel at once", "{count} games a channel at once", count)
        for count in _GAMES_PER_CHANNEL
    }
    return {
        "language": language_setting(say("Whoever opens the game")),
        "turn_seconds": Setting(say("Time per turn"), turns),
        "games_per_channel": Setting(say("Games per channel"), limits),
    }


class SettingsCog(Feature):
    prefix = "settings"

    @app_commands.command(description="How Parlour works in this server (Manage Server)")
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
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

    @on_click("pick")
    async def _pick(self, interaction: Interaction, name: str) -> None:
        await self._change(interaction, **{name: look_up(_menus(), name).picked(interaction)})

    @on_click("role")
    async def _role(self, interaction: Interaction) -> None:
        role_id = chosen_number(interaction) if chosen_values(interaction) else None
        if role_id == interaction.guild_id:
            raise Refusal(say("That role is everyone. Pick one that people can choose to have."))
        await self._change(interaction, seek_role=role_id)

    @on_click("defaults")
    async def _defaults(self, interaction: Interaction, kind: str, menu: str) -> None:
        cog = look_up(game_cogs(self.bot), kind)
        every = self.bot.servers.settings(server_of(interaction)).house_rules
        chosen = cog.changed_defaults(every.get(kind, {}), menu, chosen_values(interaction))
        await self._change(interaction, house_rules={**every, kind: chosen})

    async def _change(self, interaction: Interaction, **changes: Any) -> None:
        # The permission may have been taken away since the screen was opened.
        require_manager(interaction)
        await acknowledge(interaction)
        await self.bot.servers.change(server_of(interaction), **changes)
        self.bot.dispatch("settings_changed", server_of(interaction))
        await update(interaction, self._screen(interaction))

    def _screen(self, interaction: Interaction) -> Screen:
        now = self.bot.servers.settings(server_of(interaction))
        menus = {
            name: setting.menu(component_id("settings", "pick", name), getattr(now, name))
            for name, setting in _menus().items()
        }
        no_threads = now.threads and not interaction.app_permissions.create_public_threads
        channels = tuple(allowed_channels(self.bot, server_of(interaction)))
        role = interaction.guild.get_role(now.seek_role or 0) if interaction.guild else None
        may_ping_any = interaction.app_permissions.mention_everyone
        return screen(
            heading(say("Parlour's settings")),
            Beside(say("The lobby, the daily puzzles and a weekly tournament"), _SET_UP),
            bold(say("Allowed channels")),
            ChannelMenu(component_id("settings", "channels"), say("Every channel"), channels),
            bold(say("Language of public messages")),
            menus["language"],
            bold(say("The default clock, and a channel's limit")),
            menus["turn_seconds"],
            menus["games_per_channel"],
            bold(say("Role to ping when someone will play anyone")),
            RoleMenu(component_id("settings", "role"), say("No role"), role.id if role else None),
            _NO_MENTION if role and not (role.mentionable or may_ping_any) else None,
            bold(say("Tap to switch")),
            *rows([_switch(name, getattr(now, name)) for name in _SWITCHES]),
            _NO_THREADS if no_threads else None,
            *self._game_defaults(now),
            accent=Accent.WAIT,
        )

    def _game_defaults(self, now: ServerSettings) -> list[Block]:
        blocks: list[Block] = []
        for kind, cog in game_cogs(self.bot).items():
            id_of = partial(component_id, "settings", "defaults", kind)
            if menus := cog.default_menus(now.house_rules.get(kind, {}), id_of):
                blocks += [bold(say("Default {game} rules", game=cog.game.title)), *menus]
        return blocks


def _switch(name: str, on: bool) -> Button:
    style = ButtonStyle.success if on else ButtonStyle.secondary
    return Button(_SWITCHES[name][on], component_id("settings", "switch", name, int(not on)), style)
