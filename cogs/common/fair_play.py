"""The fair-play check, which every tool that judges a position goes through.

A stake is something that a person is still playing for: a rated game, a daily puzzle or a group
puzzle. If a tool's answer would help with one, the person is asked first. If they go on, the stake
is marked as helped, and then the tool answers.
"""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.screens.questions import question
from bot.screens.screen import component_id
from bot.words.text import Text, Words, joined
from cogs.common.replies import Interaction, show_privately
from cogs.common.router import AGREED

Positions = Sequence[Any]
"""What a tool is about to judge, each as its game or puzzle represents a position."""


@dataclass(frozen=True, slots=True)
class Stake:
    name: str
    """Identifies the game or puzzle."""
    cost: Text
    """What the person is told that help will cost."""
    mark_helped: Callable[[], Awaitable[object]]


class HoldsStakes:
    """A cog that inherits this is consulted by `may_judge`."""

    async def stakes(self, interaction: Interaction, kind: str, studied: Positions) -> list[Stake]:
        """This person's stakes that `studied` bears on. Raises `Refusal` if help is forbidden."""
        raise NotImplementedError


async def may_judge(
    interaction: Interaction, kind: str, studied: Positions, label: Words, again: str
) -> bool:
    """Return True if a tool may go on. Otherwise ask the person to confirm, and return False.

    `kind` names the game or puzzle. The question has a button called `label`, which runs the tool
    again through the component id `again`.
    """
    holders = [cog for cog in interaction.client.cogs.values() if isinstance(cog, HoldsStakes)]
    stakes = [one for cog in holders for one in await cog.stakes(interaction, kind, studied)]
    # An agreement covers only what was asked about, and not a game that has begun since.
    checksum = zlib.crc32(" ".join(sorted(stake.name for stake in stakes)).encode())
    if stakes and interaction.extras.get(AGREED) != checksum:
        costs = joined("\n", dict.fromkeys(stake.cost for stake in stakes))
        confirm_id = component_id("question", "agree", checksum, again.replace(":", "/"))
        await show_privately(interaction, question(costs, label, confirm_id))
        return False
    for stake in stakes:
        await stake.mark_helped()
    return True
