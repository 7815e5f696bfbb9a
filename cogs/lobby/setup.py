"""Setting up the lobby, the daily post and a weekly tournament, by taps alone."""

import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from datetime import datetime, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

import discord

from bot.refusals import UnknownComponent
from bot.screens.screen import (
    Accent,
    Beside,
    Button,
    ButtonStyle,
    ChannelMenu,
    Choice,
    Menu,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Text, Words, bold, heading, lines, say, small, weekday
from bot.words.zones import CityName, read_zone
from cogs.common.checks import require_manager, require_postable
from cogs.common.feature import Feature, on_click
from cogs.common.looks import language_code
from cogs.common.replies import (
    Interaction,
    acknowledge,
    chosen_number,
    chosen_value,
    server_of,
    show_menu,
    update,
)
from cogs.common.zone_picker import zone_picker
from cogs.daily import post_settings
from cogs.lobby.cog import LobbyCog
from cogs.play.clock_options import timestamp
from cogs.play.game_cog import game_cogs
from cogs.tournaments import changes, schedule
from cogs.tournaments.cog import Tournaments
from storage.db import Db
from storage.tables import daily_posts, tournaments
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Plan

_DAILY, _FRIDAY = "daily", 4
_SIGN_UP_SECONDS = 60 * 60
"""The least time that people get to join the first tournament."""
_SET_UP = say("Set up")
_DAILY_TITLE, _WEEKLY_TITLE = say("Daily puzzles"), say("Weekly tournament")


@dataclass(frozen=True, slots=True)
class _Timetable:
    """What has been picked so far, which every id on its screen carries."""

    channel_id: int
    kind: str
    """`_DAILY`, or the game of a weekly tournament."""
    day: int
    hour: int

    def id(self, action: str, *more: str) -> str:
        return component_id("setup", action, ",".join(map(str, astuple(self))), *more)

    @classmethod
    def read(cls, text: str) -> "_Timetable":
        if not (found := re.fullmatch(r"([0-9]{1,19}),(\w+),([0-6]),(1?[0-9]|2[0-3])", text)):
            raise UnknownComponent
        channel_id, kind, day, hour = found.groups()
        return cls(int(channel_id), kind, int(day), int(hour))


class Setup(Feature):
    prefix = "setup"

    @property
    def _lobby(self) -> LobbyCog:
        return cast(LobbyCog, self.bot.get_cog(LobbyCog.__cog_name__))

    @on_click("start")
    async def _start(self, interaction: Interaction) -> None:
        await self._home(interaction, interaction.channel_id or 0)

    @on_click("channel")
    async def _pick_channel(self, interaction: Interaction) -> None:
        await self._home(interaction, chosen_number(interaction))

    @on_click("home")
    async def _home(self, interaction: Interaction, channel_id: int) -> None:
        await self._show_home(interaction, channel_id, None)

    async def _show_home(
        self, interaction: Interaction, channel_id: int, news: Words | None
    ) -> None:
        require_manager(interaction)
        server_id, read = server_of(interaction), self.bot.store.read
        lobby, post = self._lobby.lobbies.of(server_id), await read(daily_posts.post_of, server_id)
        lobby_in = lobby.channel_id if lobby and lobby.message_id else None
        daily_in = post.channel_id if post else None
        weekly_in = await read(_weekly_channel, server_id)
        lobby_button = Button(say("Post it"), _id("lobby", channel_id), ButtonStyle.success)
        if lobby_in == channel_id:
            lobby_button = Button(say("Remove"), _id("no-lobby", channel_id))
        daily = _Timetable(channel_id, _DAILY, 0, 9)
        daily_button = Button(_SET_UP, daily.id("show"), ButtonStyle.primary)
        if post:
            daily_button = Button(say("Stop posting"), _id("no-daily", channel_id))
        weekly = _Timetable(channel_id, next(iter(game_cogs(self.bot))), _FRIDAY, 20)
        weekly_button = Button(
            _SET_UP, weekly.id("show"), ButtonStyle.primary, disabled=bool(weekly_in)
        )
        is_text = isinstance(self.bot.get_channel(channel_id), discord.TextChannel)
        chosen = (channel_id,) if is_text else ()
        home = screen(
            lines(heading(say("Set up Parlour")), say("Post in this channel:")),
            ChannelMenu(_id("channel"), say("Pick a channel"), chosen, to_post_in=True),
            _part(say("Lobby"), lobby_in, say("Where people find games"), lobby_button),
            _part(_DAILY_TITLE, daily_in, say("Posted each day"), daily_button),
            _part(_WEEKLY_TITLE, weekly_in, say("It runs itself"), weekly_button),
            news,
            accent=Accent.WAIT,
        )
        await show_menu(interaction, home)

    @on_click("lobby")
    async def _post_lobby(self, interaction: Interaction, channel_id: int) -> None:
        require_manager(interaction)
        channel = require_postable(interaction, channel_id)
        await acknowledge(interaction)
        await self._show_home(interaction, channel_id, await self._lobby.post(interaction, channel))

    @on_click("no-lobby")
    async def _remove_lobby(self, interaction: Interaction, channel_id: int) -> None:
        require_manager(interaction)
        await acknowledge(interaction)
        await self._lobby.lobbies.remove(server_of(interaction))
        await self._home(interaction, channel_id)

    @on_click("no-daily")
    async def _stop_daily(self, interaction: Interaction, channel_id: int) -> None:
        require_manager(interaction)
        await self.bot.store.write(daily_posts.stop, server_of(interaction))
        await self._home(interaction, channel_id)

    @on_click("pick")
    async def _pick(self, interaction: Interaction, picked: str, what: str) -> None:
        times = _Timetable.read(picked)
        if what == "game":
            times = replace(times, kind=chosen_value(interaction, game_cogs(self.bot)))
        elif what == "day":
            times = replace(times, day=chosen_number(interaction, range(7)))
        else:
            times = replace(times, hour=chosen_number(interaction, range(24)))
        await self._show_times(interaction, times)

    @on_click("ask-zone")
    async def _ask_zone(self, interaction: Interaction, picked: str) -> None:
        await update(interaction, _zone_picker(interaction, _Timetable.read(picked)))

    @on_click("zone")
    async def _save_zone(self, interaction: Interaction, picked: str, zone: str) -> None:
        await self.bot.people.change(interaction.user.id, zone=read_zone(zone).key)
        await self._show(interaction, picked)

    @on_click("show")
    async def _show(self, interaction: Interaction, picked: str) -> None:
        await self._show_times(interaction, _Timetable.read(picked))

    async def _show_times(self, interaction: Interaction, times: _Timetable) -> None:
        require_manager(interaction)
        channel = require_postable(interaction, times.channel_id)
        if (zone := self.bot.people.settings(interaction.user.id).zone) is None:
            return await update(interaction, _zone_picker(interaction, times))
        games = {kind: cog.title for kind, cog in game_cogs(self.bot).items()}
        days, hours = {n: weekday(n) for n in range(7)}, {n: f"{n:02}:00" for n in range(24)}
        is_weekly = times.kind != _DAILY
        where = say(
            "In {channel}, by the time in {city}.", channel=channel.mention, city=CityName(zone)
        )
        asking = screen(
            lines(heading(_WEEKLY_TITLE if is_weekly else _DAILY_TITLE), where),
            _menu(times.id("pick", "game"), games, times.kind) if is_weekly else None,
            _menu(times.id("pick", "day"), days, times.day) if is_weekly else None,
            _menu(times.id("pick", "hour"), hours, times.hour),
            row(
                Button(say("Turn it on"), times.id("save"), ButtonStyle.success),
                Button(say("Time zone"), times.id("ask-zone")),
                Button(say("Back"), _id("home", channel.id)),
            ),
            accent=Accent.WAIT,
        )
        return await update(interaction, asking)

    @on_click("save")
    async def _save(self, interaction: Interaction, picked: str) -> None:
        require_manager(interaction)
        times, zone = _Timetable.read(picked), self.bot.people.settings(interaction.user.id).zone
        channel = require_postable(interaction, times.channel_id)
        if zone is None:
            return await self._ask_zone(interaction, picked)
        await acknowledge(interaction)
        news: Text | None
        if times.kind == _DAILY:
            old = await self.bot.store.read(daily_posts.post_of, channel.guild.id)
            post = post_settings.changed(interaction, old, channel, times.hour, zone)
            await self.bot.store.write(daily_posts.save, post)
            news = say("The first puzzles are posted {when}.", when=timestamp(post.due_at))
        else:
            news = await self._hold_weekly(interaction, times, zone)
        return await self._show_home(interaction, channel.id, news)

    async def _hold_weekly(
        self, interaction: Interaction, times: _Timetable, zone: str
    ) -> Text | None:
        """None if the server has one already."""
        bot, server_id = self.bot, server_of(interaction)
        if (cog := game_cogs(bot).get(times.kind)) is None:
            raise UnknownComponent
        settings = bot.servers.settings(server_id)
        today = datetime.fromtimestamp(bot.clock(), ZoneInfo(zone))
        first = today + timedelta(days=(times.day - today.weekday()) % 7)
        start = first.replace(hour=times.hour, minute=0, second=0, microsecond=0).timestamp()
        if start < bot.clock() + _SIGN_UP_SECONDS:
            start = schedule.next_week(start, zone, bot.clock())
        options = cog.tournament.options(settings.house_rules.get(times.kind, {}), None, None)
        options = {**options, "level": cog.game.default_level, "rated": True}
        origin = Origin(language_code(interaction), interaction.id)
        plan = Plan(
            times.kind, None, options, Clock(settings.turn_seconds), origin, weekly=True, zone=zone
        )
        made = await bot.store.write(_create_once, server_id, times.channel_id, plan, start)
        if made is None:
            return None
        cast(Tournaments, bot.get_cog(Tournaments.__cog_name__)).director.wake(made)
        return say(
            "The first tournament starts {when}. `/tournament cancel` ends the series.",
            when=timestamp(start),
        )


def _id(*parts: object) -> str:
    return component_id("setup", *parts)


def _zone_picker(interaction: Interaction, times: _Timetable) -> Screen:
    why = say("The hour that you pick next goes by your clock.")
    return zone_picker(interaction, times.id("zone"), why)


def _menu(menu_id: str, labels: Mapping[Any, Words], picked: object) -> Menu:
    choices = (Choice(label, str(key), chosen=key == picked) for key, label in labels.items())
    return Menu(menu_id, labels.get(picked, "…"), tuple(choices))


def _part(title: Text, channel_id: int | None, if_off: Text, button: Button) -> Beside:
    state = say("✅ In {channel}", channel=f"<#{channel_id}>") if channel_id else if_off
    return Beside(lines(bold(title), small(state)), button)


def _weekly_channel(db: Db, server_id: int) -> int | None:
    live = tournaments.live_in(db, server_id)
    return next((one.channel_id for one in live if one.plan.weekly), None)


def _create_once(db: Db, server_id: int, channel_id: int, plan: Plan, start: float) -> int | None:
    """A double tap must not make two series."""
    db.lock(f"tournaments {server_id}")
    is_first = _weekly_channel(db, server_id) is None
    return changes.create(db, server_id, channel_id, plan, start) if is_first else None
