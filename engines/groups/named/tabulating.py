"""Builds a `GroupTable` from its elements and their product, or from its generators."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import groupby
from typing import Final, TypeVar

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import LONGEST_LABEL, canonical, lowered, power
from engines.groups.table import (
    BLANK,
    MAX_ORDER,
    Assumption,
    GroupTable,
    Note,
    Outside,
    freeze,
    noted,
)

Element = TypeVar("Element", bound=Hashable)
MOST_GENERATORS: Final = 16

_Actions = Mapping[str, Sequence[int]]
_Words = dict[int, tuple[str, ...]]


def tabulate(
    name: str,
    elements: Sequence[Element],
    multiply: Callable[[Element, Element], Element],
    label: Callable[[Element], str],
    *notes: Note,
    sign: str = "·",
) -> GroupTable:
    check_group_order(name, len(elements))
    numbers = {element: number for number, element in enumerate(elements)}
    values = [[multiply(a, b) for b in elements] for a in elements]
    outside = tuple(
        Outside(left, right, label(value))
        for left, row in enumerate(values)
        for right, value in enumerate(row)
        if value not in numbers
    )
    labels = tuple(canonical(label(element)) for element in elements)
    return GroupTable(
        labels,
        freeze((numbers.get(value, BLANK) for value in row) for row in values),
        spellings=labels,
        notes=notes,
        outside=outside,
        name=name,
        sign=sign,
        literal=True,
    )


def check_group_order(name: str, order: int) -> None:
    if order > MAX_ORDER:
        raise BadTable(TableProblem.GROUP_TOO_LARGE, name=name)


def generated_table(name: str, actions: _Actions, *notes: Note, identity: str = "e") -> GroupTable:
    """Label a group by words. `actions[letter][a]` is a times a generator, and 0 the identity."""
    words = _as_powers(actions)
    if len(words) < len(next(iter(actions.values()))):
        words = _shortest(actions)
    labels = {element: _written(word) or identity for element, word in words.items()}
    if max(map(len, labels.values())) > LONGEST_LABEL:
        letter = next(letter for letter in "gxyzhuvwtsrqpnmlk" if letter not in actions)
        for place, element in enumerate(words):
            if len(labels[element]) > LONGEST_LABEL:
                labels[element] = letter + lowered(place)
        notes += (noted(Assumption.NUMBERED, letter=letter),)

    def multiply(a: int, b: int) -> int:
        for letter in words[b]:
            a = actions[letter][a]
        return a

    return tabulate(name, list(words), multiply, labels.__getitem__, *notes)


def _as_powers(actions: _Actions) -> _Words:
    """The elements that can be written aⁱbʲ…, as textbooks list them: e, a, a², b, ab, a²b."""
    words: _Words = {0: ()}
    for letter, action in actions.items():
        layer = dict(words)
        while layer := {
            action[a]: (*word, letter) for a, word in layer.items() if action[a] not in words
        }:
            words |= layer
    return words


def _shortest(actions: _Actions) -> _Words:
    words: _Words = {0: ()}
    queue = [0]
    for element in queue:
        for letter, action in actions.items():
            if action[element] not in words:
                words[action[element]] = (*words[element], letter)
                queue.append(action[element])
    return words


def _written(word: tuple[str, ...]) -> str:
    """aab is a²b, and abababa is (ab)³a."""
    repeats = len(word) // 2
    if repeats > 2 and word[0] != word[1] and word[2:] == word[:-2]:
        return power(f"({word[0]}{word[1]})", repeats) + "".join(word[2 * repeats :])
    return "".join(power(letter, len(list(run))) for letter, run in groupby(word))
