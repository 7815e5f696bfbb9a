"""`parlour doctor --live` posts each kind of screen, to find out whether Discord accepts it.

Only REST calls are made, and the database is not opened, so a running bot is not disturbed.
"""

from collections.abc import Mapping
from contextlib import closing
from typing import Protocol

import discord

from bot.api.outgoing import SILENT, Outgoing
from bot.messages.channels import write_as_bot
from bot.screens.render import Look, render
from bot.screens.screen import Download, Picture, Screen
from bot.workers import Workers
from cli.samples import samples

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

_MISSING_ACCESS, _MISSING_PERMISSIONS = 50001, 50013


class Reporter(Protocol):
    def __call__(self, name: str, finding: str, *, healthy: bool) -> object: ...


class CannotGoOn(Exception):
    """The arguments are the name of the check that failed, and what to do about it."""


async def check_live(token: str, channel_id: int, report: Reporter) -> None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await _log_in(client, token, report)
            channel = await _find_channel(client, channel_id)
            report("Channel", f"#{channel.name} in {channel.guild.name}", healthy=True)
            await _check_permissions(client, channel, report)
            wait = "making samples, which after an install takes a minute or two"
            report("Screens", wait, healthy=True)
            with closing(Workers()) as workers:
                await _Trial(channel, workers, report).show_all(await samples())
        except CannotGoOn as stop:
            report(*stop.args, healthy=False)


async def _log_in(client: discord.Client, token: str, report: Reporter) -> None:
    try:
        await client.login(token)
    except discord.LoginFailure:
        mend = "Press Reset Token on your application's Bot page, and use the new one."
        raise CannotGoOn("Login", f"Discord refused DISCORD_TOKEN. {mend}") from None
    report("Login", f"as {client.user}", healthy=True)
    if client.application and client.application.interactions_endpoint_url:
        finding = "commands go to its Interactions Endpoint URL. Empty that on General Information."
        report("Application", finding, healthy=False)


async def _find_channel(client: discord.Client, channel_id: int) -> Channel:
    try:
        found = await client.fetch_channel(channel_id)
    except discord.NotFound:
        mend = "With Developer Mode on, right-click a channel and press Copy Channel ID."
        raise CannotGoOn("Channel", f"there is none with that id. {mend}") from None
    except discord.Forbidden:
        finding = "the bot is not in that server, or lacks View Channel there."
        raise CannotGoOn("Channel", finding) from None
    if not isinstance(found, Channel):
        raise CannotGoOn("Channel", "that is not a server's text channel, voice chat or thread.")
    # Without the gateway, discord.py does not know the server's name and roles, so we fetch them.
    found.guild = await client.fetch_guild(found.guild.id)
    return found


async def _check_permissions(client: discord.Client, channel: Channel, report: Reporter) -> None:
    assert client.user is not None
    member = await channel.guild.fetch_member(client.user.id)
    needed = {"view_channel": "View Channel", "attach_files": "Attach Files"}
    if isinstance(channel, discord.Thread):
        needed["send_messages_in_threads"] = "Send Messages in Threads"
        ruling = await channel.guild.fetch_channel(channel.parent_id)
    else:
        needed["send_messages"] = "Send Messages"
        ruling = channel
    if isinstance(channel, discord.TextChannel):  # A lobby's games are played in threads.
        needed["create_public_threads"] = "Create Public Threads"
        needed["send_messages_in_threads"] = "Send Messages in Threads"
        needed["read_message_history"] = "Read Message History"
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"
    assert isinstance(ruling, discord.abc.GuildChannel)
    # We ask the base class, because subclasses also clear permissions that need a missing one.
    held = discord.abc.GuildChannel.permissions_for(ruling, member)
    if missing := [label for name, label in needed.items() if not getattr(held, name)]:
        finding = f"missing {', '.join(missing)}. Allow that for the bot's role in this channel."
        report("Permissions", finding, healthy=False)
    else:
        report("Permissions", ", ".join(needed.values()), healthy=True)


class _Trial:
    def __init__(self, channel: Channel, workers: Workers, report: Reporter) -> None:
        self._channel = channel
        self._workers = workers
        self._report = report

    async def show_all(self, screens: Mapping[str, Screen]) -> None:
        for name, screen in screens.items():
            if not await self._show(name, screen, pictures=True) and _count(screen, Picture):
                await self._show(f"{name}, as text", screen, pictures=False)

    async def _show(self, name: str, screen: Screen, *, pictures: bool) -> bool:
        """Post, edit and delete a screen. Reports, and returns whether Discord took it."""
        first = await self._render(screen, pictures=pictures)
        drawn = len(first.files) - _count(screen, Download)
        if pictures and drawn < _count(screen, Picture):
            self._report(name, "a picture could not be drawn: see the error above", healthy=False)
            return False
        try:
            message = self._channel.get_partial_message(await self._write(first.flagged(SILENT)))
        except discord.HTTPException as error:
            if error.code in (_MISSING_ACCESS, _MISSING_PERMISSIONS) and not first.files:
                finding = f"{_refused('post', error)} The other screens were not tried."
                raise CannotGoOn(name, finding) from None
            self._report(name, _refused("post", error), healthy=False)
            return False
        refusals = []
        try:
            # We edit to text and back, because a game's first picture is often added by an edit.
            for with_pictures in (False, True) if drawn else (False,):
                edit = await self._render(screen, pictures=with_pictures)
                await self._write(edit, message.id)
        except discord.HTTPException as error:
            refusals.append(_refused("edit", error))
        finally:
            try:
                await message.delete()
            except discord.HTTPException as error:
                refusals.append(f"{_refused('delete', error)} Delete {message.jump_url} yourself.")
        accepted = "posted, edited and deleted" + (", with pictures" if drawn else "")
        self._report(name, " ".join(refusals) or accepted, healthy=not refusals)
        return not refusals

    async def _write(self, message: Outgoing, message_id: int | None = None) -> int:
        return await write_as_bot(self._channel._state.http, self._channel.id, message, message_id)

    async def _render(self, screen: Screen, *, pictures: bool) -> Outgoing:
        message = await render(screen, self._workers, Look(pictures=pictures))
        for control in message.controls:
            # A tap would go to the running bot, which must not take it for a real game's.
            control["custom_id"] = "_" + control["custom_id"][1:]
        return message


def _count(screen: Screen, kind: type) -> int:
    return sum(isinstance(block, kind) for block in screen.blocks)


def _refused(action: str, error: discord.HTTPException) -> str:
    reason = " ".join(error.text.split())[:500].rstrip(".")
    return f"Discord refused to {action} it: {reason} (HTTP {error.status}, code {error.code})."
