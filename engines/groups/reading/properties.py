"""Reads sentences about elements: "a has order 4", "every element is its own inverse"."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import Factors, factorise
from engines.groups.labels import canonical
from engines.groups.reading.equations import Equations
from engines.groups.reading.presentations import IDENTITY_NAMES
from engines.groups.reading.sentences import LONGEST_PROSE, NAMES_IDENTITY, with_numerals
from engines.groups.table import Condition, ConditionKind

_X: Final = r"(?:both )?(?:the elements? |elements? )?(?P<x>\S+(?: and \S+)*)"
_Y: Final = r"(?P<y>\S+)"
_N: Final = r"(?:exactly )?(?P<n>[1-9][0-9]{0,2})"
_NOT: Final = r"(?P<no>not )?"
_RESULT: Final = r"(?P<y>the identity|\S+)"
_BUT: Final = rf"(?: (?:other than|except(?: for)?|apart from|besides) {_RESULT})?"
_EVERY: Final = (
    r"(?:every|each|all(?: the)?) (?:non-?identity |non-? ?trivial |other )?elements?"
    rf"(?: (?:of|in) (?:[A-Z]|the group))?{_BUT}"
)
_OWN_INVERSE: Final = (
    r"(?:(?:equal to )?(?:its|their) own inverses?|self[- ]?inverses?"
    r"|(?:the )?inverse (?:of|to) itself)"
)
_HAS_ORDER: Final = r"(?:both |each )?(?:has|have|with|(?:is |are |is an element )?of) order"
_IT_IS: Final = r"(?:(?:[A-Z]|it|the group) is )?"
_SOME: Final = r"(?:(?P<no>no)|an|some|at least one) elements?"
_MUTUAL: Final = r"(?:mutual(?:ly)? |each other's )?inverses?(?: (?:of|to) each other)?"
_PRODUCT: Final = r"(?P<x>\S+(?: (?:times|plus|[*·+∘×]) \S+| squared| cubed)?)"
_EQUALS: Final = rf"(?:is|equals|gives|does(?= not)) {_NOT}(?:equal (?:to )?)?"
_GROUP_HAS: Final = (
    r"(?:(?:[A-Z]|it|the group|which) )?(?:has|have|contains)|there (?:is|are|exists)"
)


class _UnknownElement(Exception):
    """The sentence has the right shape, but is about something else, as "G has order 4" is."""


class Properties:
    def __init__(self, equations: Equations) -> None:
        self._equations, self._draft = equations, equations.draft
        self._everything = [(a,) for a in range(len(self._draft.cells))]
        self._source = ""

    def add(self, clause: str) -> bool:
        """Apply the clause to the draft. Return False if it is none of the known sentences."""
        self._source = clause
        if match := NAMES_IDENTITY.fullmatch(clause):
            self._name_identity(match[1] or match[2])
            return True
        for apply, said in _readings(clause):
            with suppress(_UnknownElement):
                apply(self, said)
                return True
        return False

    def _name_identity(self, name: str) -> None:
        identity, labels = self._draft.alphabet.find(name), self._draft.alphabet.labels
        if identity is None:
            raise BadTable(
                TableProblem.UNKNOWN_FACTOR, line=self._source, text=name, elements=labels
            )
        for a in self._everything:
            self._equations.equate((identity, *a), a, self._source)
            self._equations.equate((*a, identity), a, self._source)

    def _all_own_inverses(self, said: dict[str, str]) -> None:
        self._note_identity(said)
        for a in self._everything:
            self._relate(a * 2, (), {})

    def _all_of_order(self, said: dict[str, str]) -> None:
        """ "Every element has order n" never includes the identity, whether or not it says so."""
        order = int(said["n"])
        self._note_identity(said)
        for other in range(2, len(self._everything) + 1):
            if other != order and len(self._everything) % other == 0:
                self._require(ConditionKind.HAS_ORDER, other, is_denied=True)

    def _note_identity(self, said: dict[str, str]) -> None:
        """Take the e of "every element but e" as the identity. Any other name is not understood."""
        if (name := said.get("y", "the identity")) != "the identity":
            if name not in IDENTITY_NAMES:
                raise _UnknownElement
            self._relate(self._words(name)[0], (), {})

    def _some_of_order(self, said: dict[str, str]) -> None:
        self._require(ConditionKind.HAS_ORDER, int(said["n"]), is_denied="no" in said)

    def _all_commute(self, _said: dict[str, str]) -> None:
        self._require(ConditionKind.ABELIAN)

    def _own_inverse(self, said: dict[str, str]) -> None:
        for a in self._words(said["x"]):
            self._relate(a * 2, (), said)

    def _inverses(self, said: dict[str, str]) -> None:
        self._relate(sum(self._pair(said), ()), (), said)

    def _commute(self, said: dict[str, str]) -> None:
        elements = self._pair(said) if "no" in said or "y" in said else self._words(said["x"])
        if len(elements) < 2:
            raise _UnknownElement
        for a, b in combinations(elements, 2):
            self._relate(a + b, b + a, said)

    def _of_order(self, said: dict[str, str]) -> None:
        order = int(said["n"]) if "n" in said else len(self._everything)
        elements = self._words(said["x"]) if "n" in said else self._words(said["x"], most=1)
        for a in elements:
            self._relate(a * order, (), {})
            for divisor in range(1, order):
                if order % divisor == 0:
                    self._equations.distinguish(a * divisor, (), self._source)

    def _not_identity(self, said: dict[str, str]) -> None:
        for a in self._words(said["x"]):
            self._equations.distinguish(a, (), self._source)

    def _equal(self, said: dict[str, str]) -> None:
        a, b = self._pair(said)
        if len(a) == len(b) == 1:
            raise _UnknownElement
        self._relate(a, b, said)

    def _relate(self, left: Factors, right: Factors, said: dict[str, str]) -> None:
        relate = self._equations.distinguish if "no" in said else self._equations.equate
        relate(left, right, self._source)

    def _require(self, kind: ConditionKind, order: int = 0, *, is_denied: bool = False) -> None:
        self._draft.conditions.append(
            Condition(kind, self._source, order=order, is_denied=is_denied)
        )

    def _pair(self, said: dict[str, str]) -> list[Factors]:
        pair = self._words(" and ".join(said[name] for name in "xy" if name in said), most=2)
        if len(pair) < 2:
            raise _UnknownElement
        return pair

    def _words(self, text: str, most: int = 128) -> list[Factors]:
        found = [self._equations.word(part) for part in text.split(" and ")]
        # A phone may capitalise a label, but G is the group even where g is an element.
        if (
            None in found
            or len(found) > most
            or (text == "G" and "G" not in self._draft.alphabet.labels)
        ):
            raise _UnknownElement
        return [word for word in found if word is not None]


_Meaning = Callable[[Properties, dict[str, str]], None]
_MEANINGS: Final[dict[str, _Meaning]] = {
    rf"{_EVERY} (?:is|are) {_OWN_INVERSE}": Properties._all_own_inverses,
    rf"every(?: element|thing) (?:squares to|squared is) {_RESULT}": Properties._all_own_inverses,
    rf"the square of (?:every|each|any) element is {_RESULT}": Properties._all_own_inverses,
    rf"{_EVERY} {_HAS_ORDER} (?:at most |≤ ?|<= ?|1 or )2": Properties._all_own_inverses,
    rf"{_EVERY} {_HAS_ORDER} {_N}": Properties._all_of_order,
    r"(?:all|any two|all the) elements commute|everything commutes": Properties._all_commute,
    rf"(?:(?:{_GROUP_HAS}|with) )?{_SOME} {_HAS_ORDER} {_N}": (Properties._some_of_order),
    rf"{_X} (?:is|are) {_NOT}{_OWN_INVERSE}": Properties._own_inverse,
    rf"(?:the )?inverse of {_X} is {_NOT}itself": Properties._own_inverse,
    rf"(?:the )?inverse of {_X}(?: is | ?= ?){_NOT}{_Y}": Properties._inverses,
    rf"{_X} (?:is {_NOT}(?:the |an )?inverse (?:of|to)|has inverse) {_Y}": Properties._inverses,
    rf"{_X} are {_NOT}{_MUTUAL}": Properties._inverses,
    rf"{_X} (?:do(?:es)? )?{_NOT}commutes?(?: with (?:each other|{_Y}))?": Properties._commute,
    rf"{_X} {_HAS_ORDER} {_N}": Properties._of_order,
    rf"(?:the )?order of {_X}(?: is | ?= ?){_N}": Properties._of_order,
    rf"(?:\||(?:o|ord|order) ?\()(?P<x>[^|]+)[|)] ?= ?{_N}": Properties._of_order,
    rf"{_X} (?:generates (?:[A-Z]|it|the group)|is a generator)": Properties._of_order,
    rf"{_IT_IS}(?:cyclic |a cyclic group )?generated by {_X}": Properties._of_order,
    r"G ?= ?<(?P<x>[^|,]+)>": Properties._of_order,
    rf"{_X} (?:is|are) not the identity(?: element)?": Properties._not_identity,
    rf"{_PRODUCT} {_EQUALS}{_Y}": (Properties._equal),
}
_SENTENCES: Final = [
    (re.compile(pattern, re.IGNORECASE), apply) for pattern, apply in _MEANINGS.items()
]


def order_said(clause: str) -> int:
    """The n of "x has order n", and otherwise zero."""
    orders = (said for meaning, said in _readings(clause) if meaning is Properties._of_order)
    return next((int(said["n"]) for said in orders if "n" in said and said["x"] != "G"), 0)


def implied_relations(clause: str, generators: Sequence[str]) -> list[tuple[str, str]]:
    """The two sides of each relation that a sentence adds to a presentation. "" is the identity."""
    if "=" in clause and not re.match(r"(?i)\||o ?\(|ord|the ", clause):
        return []
    if re.fullmatch(rf"(?i){_IT_IS}(?:abelian|commutative|cyclic)", clause):
        return [(a + b, b + a) for a, b in combinations(generators, 2)]
    letters = {name: number for number, name in enumerate(generators)}
    for meaning, said in _readings(clause):
        names = [canonical(name) for part in "xy" for name in said.get(part, "").split(" and ")]
        words = [name if name in letters else f"({name})" for name in names if name]
        if "no" in said or not all(factorise(word, letters) for word in words):
            continue
        if meaning is Properties._of_order and "n" in said:
            return [(f"{word}^{said['n']}", "") for word in words]
        if meaning is Properties._own_inverse:
            return [(f"{word}^2", "") for word in words]
        if meaning is Properties._commute:
            return [(a + b, b + a) for a, b in combinations(words, 2)]
    return []


def _readings(clause: str) -> Iterator[tuple[_Meaning, dict[str, str]]]:
    if len(clause) > LONGEST_PROSE:
        return
    text = re.sub(r"n't\b", " not", with_numerals(clause)).rstrip("!")
    for pattern, meaning in _SENTENCES:
        if match := pattern.fullmatch(text):
            yield meaning, {name: value for name, value in match.groupdict().items() if value}
