"""Setting up the lobby, the daily post and a weekly tournament, by taps alone."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple, cast
from zoneinfo import ZoneInfo

import discord

from bot.refusals import UnknownComponent
from bot.screens.screen import (
    Accent,
    Beside,
    Button,
    ButtonStyle,
    ChannelMenu,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import Text, Words, bold, heading, lines, say, small, weekday
from bot.words.zones import CityName
from cogs.common.checks import require_manager, require_postable
from cogs.common.feature import Feature, on_click
from cogs.common.replies import (
    Interaction,
    acknowledge,
    chosen_number,
    server_of,
    show_menu,
    update,
)
from cogs.common.zone_picker import ask_zone_id, zone_picker
from cogs.daily import post_settings
from cogs.lobby.cog import LobbyCog
from cogs.play.clock_options import timestamp
from cogs.play.game_cog import game_cogs
from cogs.preferences.setting import Setting
from cogs.tournaments import changes, schedule
from cogs.tournaments.cog import Tournaments, plan_for
from storage.db import Db
from storage.tables import daily_posts, tournaments
from storage.tables.tournaments import Plan

_DAILY, _FRIDAY = "daily", 4
_SIGN_UP_SECONDS = 60 * 60
"""The least time that people get to join the first tournament."""
_id = partial(component_id, "setup")
_SET_UP = say("Set up")
_DAILY_TITLE, _WEEKLY_TITLE = say("Daily puzzles"), say("Weekly tournament")


class _Timetable(NamedTuple):
    """What has been picked so far, which every id on its screen carries."""

    channel_id: int
    game: str
    """`_DAILY`, or the game of a weekly tournament."""
    day: int
    hour: int

    def id(self, step: str) -> str:
        return _id("times", step, *self)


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

    @on_click("times")
    async def _times(
        self, interaction: Interaction, step: str, channel_id: int, game: str, day: int, hour: int
    ) -> None:
        """`step` is "show", "save" or the name of the menu that was used."""
        require_manager(interaction)
        channel = require_postable(interaction, channel_id)
        times, menus = _Timetable(channel_id, game, day, hour), self._menus(game)
        if any(getattr(times, name) not in one.labels for name, one in menus.items()):
            raise UnknownComponent
        if step in menus:
            times = times._replace(**{step: menus[step].picked(interaction)})
        if (zone := self.bot.people.settings(interaction.user.id).zone) is None:
            why = say("The hour that you pick next goes by your clock.")
            return await update(interaction, zone_picker(interaction, times.id("show"), why))
        if step != "save":
            return await update(interaction, _times_screen(times, menus, zone))
        await acknowledge(interaction)
        news: Text | None
        if game == _DAILY:
            post = await post_settings.change(interaction, channel, hour, zone)
            news = say("The first puzzles are posted {when}.", when=timestamp(post.due_at))
        else:
            news = await self._hold_weekly(interaction, times, zone)
        return await self._show_home(interaction, channel_id, news)

    def _menus(self, game: str) -> dict[str, Setting]:
        hours = {"hour": Setting("…", {hour: f"{hour:02}:00" for hour in range(24)})}
        games = Setting("…", {kind: cog.title for kind, cog in game_cogs(self.bot).items()})
        days = Setting("…", {day: weekday(day) for day in range(7)})
        return hours if game == _DAILY else {"game": games, "day": days, **hours}

    async def _hold_weekly(
        self, interaction: Interaction, times: _Timetable, zone: str
    ) -> Text | None:
        """None if the server has one already."""
        bot, server_id = self.bot, server_of(interaction)
        today = datetime.fromtimestamp(bot.clock(), ZoneInfo(zone))
        first = today + timedelta(days=(times.day - today.weekday()) % 7)
        start = first.replace(hour=times.hour, minute=0, second=0, microsecond=0).timestamp()
        if start < bot.clock() + _SIGN_UP_SECONDS:
            start = schedule.next_week(start, zone, bot.clock())
        plan = replace(plan_for(interaction, times.game), weekly=True, zone=zone)
        made = await bot.store.write(_create_once, server_id, times.channel_id, plan, start)
        if made is None:
            return None
        cast(Tournaments, bot.get_cog(Tournaments.__cog_name__)).director.wake(made)
        return say(
            "The first tournament starts {when}. `/tournament cancel` ends the series.",
            when=timestamp(start),
        )


def _times_screen(times: _Timetable, menus: dict[str, Setting], zone: str) -> Screen:
    channel = f"<#{times.channel_id}>"
    where = say("In {channel}, by the time in {city}.", channel=channel, city=CityName(zone))
    return screen(
        lines(heading(_DAILY_TITLE if times.game == _DAILY else _WEEKLY_TITLE), where),
        *(setting.menu(times.id(name), getattr(times, name)) for name, setting in menus.items()),
        row(
            Button(say("Turn it on"), times.id("save"), ButtonStyle.success),
            Button(say("Time zone"), ask_zone_id(times.id("show"))),
            Button(say("Back"), _id("home", times.channel_id)),
        ),
        accent=Accent.WAIT,
    )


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
