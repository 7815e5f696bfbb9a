"""Answering an interaction with screens.

The first answer is due within three seconds and settles whether the reply is private. So refuse
first, then `defer` or `acknowledge`, and only then do anything that may be slow.
"""

import re
from collections.abc import Awaitable, Callable, Container, Mapping
from functools import partial
from typing import Any, TypeVar

from bot.api.outgoing import Outgoing
from bot.refusals import UnknownComponent
from bot.screens.render import deliver
from bot.screens.screen import Download, Picture, Screen
from bot.words.text import Words
from cogs.common.looks import Interaction, look_of_reply, may_attach, server_of
from cogs.common.responder import Answer, Responder

__all__ = ["Interaction", "may_attach", "server_of"]

Named = TypeVar("Named")


def look_up(known: Mapping[str, Named], name: str) -> Named:
    """What a part of a component's id stands for."""
    if name not in known:
        raise UnknownComponent
    return known[name]


def chosen_values(interaction: Interaction) -> list[str]:
    """What was picked in a menu."""
    data: Mapping[str, Any] = interaction.data or {}
    return list(data.get("values", ()))


def chosen_value(interaction: Interaction, offered: Container[str] | None = None) -> str:
    """What was picked in a menu that takes one choice."""
    value = " ".join(chosen_values(interaction))
    if offered is not None and value not in offered:
        raise UnknownComponent
    return value


def chosen_people(interaction: Interaction) -> list[tuple[int, str]]:
    """The id and name of each person picked in a menu of people. Bots are left out."""
    data: Mapping[str, Any] = interaction.data or {}
    users, members = (data.get("resolved", {}).get(kind, {}) for kind in ("users", "members"))
    return [
        (int(key), members.get(key, {}).get("nick") or user.get("global_name") or user["username"])
        for key, user in users.items()
        if not user.get("bot")
    ]


def read_number(text: str) -> int:
    """Read a number from a component's id or value, and refuse one that does not fit 64 bits."""
    if not re.fullmatch("-?[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise UnknownComponent
    return int(text)


def chosen_number(interaction: Interaction, offered: Container[int] | None = None) -> int:
    number = read_number(chosen_value(interaction))
    if offered is not None and number not in offered:
        raise UnknownComponent
    return number


async def defer(interaction: Interaction, *, private: bool = False) -> None:
    """Promise a new message. People see "thinking…" until `reply` fills it in."""
    await Responder.of(interaction).defer(private=private)


async def acknowledge(interaction: Interaction) -> None:
    """Accept a click, so that its message can be edited. If that fails, the click still counts."""
    await Responder.of(interaction).acknowledge()


async def accept(interaction: Interaction) -> None:
    """Get ready to `update` a private message: the clicked one, or else a new one."""
    if Responder.of(interaction).private:
        Responder.of(interaction).acknowledge_soon()
    else:
        await defer(interaction, private=True)


async def reply(interaction: Interaction, screen: Screen, *, private: bool = False) -> None:
    """Answer with a new message. After `defer`, each call rewrites that same message."""
    responder = Responder.of(interaction)
    private = private or responder.meant_private
    if any(isinstance(block, Picture | Download) for block in screen.blocks):
        await responder.defer(private=private)
    if responder.answer in (Answer.THINKING, Answer.SENT):
        private = responder.private
    await _deliver(interaction, screen, partial(responder.send, private=private), private=private)


async def update(interaction: Interaction, screen: Screen) -> None:
    """Rewrite the message that was clicked."""
    responder = Responder.of(interaction)
    responder.acknowledge_soon()
    await _deliver(interaction, screen, responder.edit, private=responder.private)


async def show_menu(interaction: Interaction, screen: Screen) -> None:
    """Rewrite the message that was clicked if it is private, and otherwise answer in private."""
    await (update if Responder.of(interaction).private else show_privately)(interaction, screen)


async def tell(interaction: Interaction, words: Words) -> None:
    """Say something to this person alone, whatever has been answered so far."""
    await Responder.of(interaction).tell(words)


async def show_privately(interaction: Interaction, screen: Screen) -> None:
    """Like `tell`, for a refusal that has a button."""
    responder = Responder.of(interaction)
    if responder.answer is Answer.DUE:
        return await reply(interaction, screen, private=True)
    fills = await responder.make_way_for_private()
    send = responder.edit if fills else partial(responder.follow_up, private=True)
    return await _deliver(interaction, screen, send, private=True)


async def _deliver(
    interaction: Interaction,
    screen: Screen,
    send: Callable[[Outgoing], Awaitable[object]],
    *,
    private: bool,
) -> None:
    look = look_of_reply(interaction, private=private)
    await deliver(screen, interaction.client.workers, look, send)
