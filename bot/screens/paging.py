"""Buttons for moving through pages or a game's steps. `id_of(n)` is the button id for number n.

Two buttons may get the same id, as First and Back do at step 1. `components.py` makes them unique.
"""

from collections.abc import Callable, Sequence

from bot.screens.screen import Button, Row
from bot.words.text import Text, Words, lines, plural, say, say_as, small


def at_most(most: int, entries: Sequence[Words]) -> Words:
    """The first entries, and a count of the rest."""
    return lines(*entries[:most], and_more(len(entries) - most))


def and_more(count: int) -> Text | None:
    return small(plural("…and {count} more", "…and {count} more", count)) if count > 0 else None


def pager(id_of: Callable[[int], str], page: int, *, more: bool) -> Row | None:
    if page == 0 and not more:
        return None
    return Row(
        (
            Button(say("Previous"), id_of(page - 1), disabled=page == 0),
            Button(say("Next"), id_of(page + 1), disabled=not more),
        )
    )


def stepper(id_of: Callable[[int], str], step: int, last: int) -> Row:
    return Row(
        (
            Button(say("First"), id_of(0), disabled=step == 0),
            Button(
                say_as("one step earlier in a game", "Back"), id_of(step - 1), disabled=step == 0
            ),
            Button(say("Next"), id_of(step + 1), disabled=step == last),
            Button(say("Last"), id_of(last), disabled=step == last),
        )
    )
