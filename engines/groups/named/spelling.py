"""Naming a group's elements as words in its generators."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import Final

from engines.groups.labels import LONGEST_LABEL, lowered, power
from engines.groups.notes import Assumption, noted
from engines.groups.table import Grid, GroupTable, freeze

MOST_GENERATORS: Final = 16

_Words = dict[int, tuple[str, ...]]


def as_words(table: GroupTable, generators: Mapping[str, int], identity: str = "e") -> GroupTable:
    """Relabel and reorder the group by words in its generators. Its identity must be 0."""
    words = _as_powers(table.cells, generators)
    if len(words) < table.order:
        words = _shortest(table.cells, generators)
    labels = tuple(_written(word) or identity for word in words.values())
    notes = table.notes
    if max(map(len, labels)) > LONGEST_LABEL:
        letter = next(letter for letter in "gxyzhuvwtsrqpnmlk" if letter not in generators)
        labels = tuple(
            label if len(label) <= LONGEST_LABEL else letter + lowered(place)
            for place, label in enumerate(labels)
        )
        notes += (noted(Assumption.NUMBERED, letter=letter),)
    place_of = {element: place for place, element in enumerate(words)}
    cells = freeze((place_of[table.cells[a][b]] for b in words) for a in words)
    return replace(table, labels=labels, spellings=labels, cells=cells, notes=notes)


def _as_powers(grid: Grid, generators: Mapping[str, int]) -> _Words:
    """The elements that can be written aⁱbʲ…, as textbooks list them: e, a, a², b, ab, a²b."""
    words: _Words = {0: ()}
    for letter, generator in generators.items():
        layer = dict(words)
        while layer := {
            grid[element][generator]: (*word, letter)
            for element, word in layer.items()
            if grid[element][generator] not in words
        }:
            words |= layer
    return words


def _shortest(grid: Grid, generators: Mapping[str, int]) -> _Words:
    words: _Words = {0: ()}
    queue = [0]
    for element in queue:
        for letter, generator in generators.items():
            if (product := grid[element][generator]) not in words:
                words[product] = (*words[element], letter)
                queue.append(product)
    return words


def _written(word: tuple[str, ...]) -> str:
    """aab is a²b, and abababa is (ab)³a."""
    repeats = len(word) // 2
    if repeats > 2 and word[0] != word[1] and word[2:] == word[:-2]:
        return power(f"({word[0]}{word[1]})", repeats) + "".join(word[2 * repeats :])
    return "".join(power(letter, len(list(run))) for letter, run in groupby(word))
