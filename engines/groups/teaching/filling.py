"""A table that is being filled one key at a time. Cells are numbered row by row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.groups.table import BLANK, Grid, freeze


@dataclass(frozen=True, slots=True)
class Filling:
    clues: Grid
    cells: tuple[int, ...]
    trail: tuple[int, ...]
    """The cells that were filled by a key, oldest first."""
    hand: int
    """The cell that the next element goes in. It is never a clue."""

    @classmethod
    def of(cls, clues: Grid, saved: Sequence[str] = ()) -> "Filling":
        """Carry on from `saved`, which may be empty or have only the cells."""
        given, numbers = sum(clues, ()), list(map(int, saved))
        pairs = zip(given, numbers or given, strict=False)
        cells = tuple(own if clue == BLANK else clue for clue, own in pairs)
        first = (cells if BLANK in cells else given).index(BLANK)
        *trail, hand = numbers[len(given) :] or [first]
        return cls(clues, cells, tuple(trail), hand)

    @property
    def saved(self) -> tuple[str, ...]:
        return tuple(map(str, (*self.cells, *self.trail, self.hand)))

    @property
    def order(self) -> int:
        return len(self.clues)

    @property
    def grid(self) -> Grid:
        starts = range(0, len(self.cells), self.order)
        return freeze(self.cells[start : start + self.order] for start in starts)

    @property
    def open_cells(self) -> list[int]:
        """The cells that are not clues, from the one after the hand round to the hand."""
        given, size = sum(self.clues, ()), len(self.cells)
        places = ((self.hand + step) % size for step in range(1, size + 1))
        return [place for place in places if given[place] == BLANK]

    def press(self, key: str) -> "Filling":
        """An element's number, `blank`, `undo`, an arrow, or `row` and a row's number."""
        ahead, order = self.open_cells, self.order
        if key.isdecimal() and int(key) < order:
            empty = (place for place in ahead if self.cells[place] == BLANK)
            return replace(self._with(self.hand, int(key)), hand=next(empty, self.hand))
        if key == "blank":
            return replace(self._with(self.hand, BLANK), hand=ahead[0])
        if key == "undo":
            is_empty = self.cells[self.hand] == BLANK
            return self._with(self.trail[-1] if is_empty and self.trail else self.hand, BLANK)
        in_column = [place for place in ahead[:-1] if place % order == self.hand % order]
        in_row = sorted(place for place in ahead if key == f"row{place // order}")
        goals = {
            "right": ahead,
            "left": ahead[-2::-1],
            "down": in_column,
            "up": in_column[::-1],
        }.get(key) or sorted(in_row, key=lambda place: self.cells[place] != BLANK)
        return replace(self, hand=goals[0]) if goals else self

    def _with(self, place: int, value: int) -> "Filling":
        cells = (*self.cells[:place], value, *self.cells[place + 1 :])
        trail = [one for one in self.trail if one != place] + [place] * (value != BLANK)
        return Filling(self.clues, cells, tuple(trail), place)
