"""A server's list of those who have beaten a shared learner."""

from collections.abc import Sequence
from typing import Final

from bot.words.text import Words, bold, lines, markup, plural, say
from storage.tables.conquerors import Conqueror

SHOWN: Final = 10


def conquerors(greatest: Sequence[Conqueror], in_all: int) -> Words:
    if not greatest:
        return say("🏅 Beat it, and you join this server's list of its conquerors.")
    entries = (
        plural(
            "{name} beat it when it had learned from {count} game",
            "{name} beat it when it had learned from {count} games",
            one.age,
            name=bold(one.name),
        )
        for one in greatest
    )
    others = in_all - len(greatest)
    return lines(
        say("**🏅 Its conquerors here**"),
        *(markup("{}. {}", place, entry) for place, entry in enumerate(entries, start=1)),
        plural("…and {count} more.", "…and {count} more.", others) if others else None,
    )
