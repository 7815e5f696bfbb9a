"""Tells whether a message still pictures a person's attempt, when a puzzle is open in several."""

from typing import Final

from cachetools import LRUCache
from discord import InteractionType

from cogs.common.responder import Interaction, Responder

_ATTEMPTS_KEPT: Final = 10_000


class ShownPuzzles:
    def __init__(self) -> None:
        self._last_taps = LRUCache[tuple[int, int], tuple[int, set[int | None]]](_ATTEMPTS_KEPT)
        """By person and puzzle, the last tap's id and the older messages that show its result."""

    def note_tap(self, interaction: Interaction, puzzle_id: int) -> None:
        tapped = Responder.of(interaction).clicked_id
        self._last_taps[interaction.user.id, puzzle_id] = interaction.id, {tapped}

    def note_redraw(self, interaction: Interaction, puzzle_id: int) -> None:
        _, current = self._last_taps.get((interaction.user.id, puzzle_id), (0, set()))
        current.add(Responder.of(interaction).clicked_id)

    def is_outdated(self, interaction: Interaction, puzzle_id: int) -> bool:
        """Discord's ids grow with time. A form holds a whole answer, so it is never outdated."""
        tap_id, current = self._last_taps.get((interaction.user.id, puzzle_id), (0, set()))
        tapped = Responder.of(interaction).clicked_id or 0
        is_form = interaction.type is InteractionType.modal_submit
        return tapped < tap_id and tapped not in current and not is_form
