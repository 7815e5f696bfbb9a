"""Buttons for moving through pages and through a game. `id_of` gives a destination's id."""

from collections.abc import Callable

from cogs.common.screen import Button, Row


def pager(id_of: Callable[[int], str], page: int, *, more: bool) -> Row | None:
    if page == 0 and not more:
        return None
    return Row(
        (
            Button("Previous", id_of(page - 1), disabled=page == 0),
            Button("Next", id_of(page + 1), disabled=not more),
        )
    )


def stepper(id_of: Callable[[int], str], step: int, last: int) -> Row:
    return Row(
        (
            Button("First", id_of(0), disabled=step == 0),
            Button("Back", id_of(step - 1), disabled=step == 0),
            Button("Next", id_of(step + 1), disabled=step == last),
            Button("Last", id_of(last), disabled=step == last),
        )
    )
