"""Reads equations and inequalities between elements: `ab = d`, `a^3 = e`, `ab ≠ ba`."""

import re
from itertools import product
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import (
    SUPERSCRIPTS,
    TIMES,
    TIMES_IN_LETTERS,
    Factors,
    atoms_of,
    factorise,
    inverse,
    without_inverses,
)
from engines.groups.labels import canonical
from engines.groups.reading.delimited import split_at
from engines.groups.reading.drafts import TableDraft
from engines.groups.reading.sentences import QUANTIFIER
from engines.groups.table import BLANK, Assumption, Condition, ConditionKind, Relation, noted

_LONGEST_SIDE: Final = 80
_MOST_SIDES: Final = 300
_MOST_LETTERS: Final = 2000
"""The limit on the total length of relations, since each letter is an unknown in the search."""
_SIGN: Final = re.compile(f"[{TIMES}]")
_IDENTITY_NAMES: Final = ("e", "1", "id", "identity", "theidentity")
_GAP: Final = r"(?<=[\w)\]}'.]) (?=-?[\w(\[\\])"
"""Matches a space with no sign beside it, which either multiplies or ends an equation."""
_ONE_SYMBOL: Final = re.compile(r"-?(?:[^\W\d]|[0-9]+|\\[a-z]+)")
_CLOSE_PRODUCT: Final = re.compile(rf"[\w)}}][^\W\d_{SUPERSCRIPTS}]|[*·×∘+]")
_SPACED_ANYWAY: Final = re.compile(rf"(?:\^[-{{(]*[0-9]+[)}}]?|[{SUPERSCRIPTS}]|\\[a-z]+)$")
"""People who write ab may still leave a space after a power, and TeX needs one after a command."""


class Equations:
    """Adds equations to a draft: as a cell if one cell can say it, and otherwise as a relation."""

    def __init__(self, draft: TableDraft) -> None:
        self.draft = draft
        self._letters = 0
        labels = draft.alphabet.labels
        self._atoms = atoms_of(labels)
        self._compounds = {a: labels.index(a) for a in labels if a not in self._atoms}

    def word(self, text: str) -> Factors | None:
        """Read the text as a product of labels. Return None unless there is exactly one reading."""
        found = self._readings(text, self._atoms, self._compounds)
        return found[0] if len(found) == 1 else None

    def add(self, source: str) -> None:
        if quantifier := QUANTIFIER.search(source):
            self._add_law(source.replace(quantifier[0], ""), quantifier[1].split(), source)
            return
        for chain in separated(source):
            self._add_chain(chain)

    def _add_chain(self, source: str) -> None:
        texts, signs = re.split("[=≠]", source), re.findall("[=≠]", source)
        # In "se r² = e", the word could pass for the product of s and e.
        word = re.match(r"([A-Za-z]{2,}) (?!squared|cubed|times|plus|[ox] )[\w(]", source)
        if not signs or (word and word[1] not in self.draft.alphabet.labels):
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
        if not all(map(str.strip, texts)):
            raise BadTable(TableProblem.NOT_AN_EQUATION, line=source)
        if len(texts) > _MOST_SIDES:
            raise BadTable(TableProblem.EQUATIONS_TOO_LONG, line=source)
        if texts[-1].strip() == "?":
            return
        sides = [self._side(text, source, self._atoms, self._compounds) for text in texts]
        if all(len(side) == 1 for side in sides):
            # Where `ab` is a label, `ab = c` can only be about a times b.
            for place, text in enumerate(texts[:-1]):
                others = {a: n for a, n in self._compounds.items() if a != canonical(text)}
                sides[place] = self._side(text, source, self._atoms, others)
        equal = [sides[0]]
        for sign, side in zip(signs, sides[1:], strict=True):
            if sign == "≠":
                self.distinguish(equal[-1], side, source)
                self._equate_all(equal, source)
                equal = []
            equal.append(side)
        self._equate_all(equal, source)

    def equate(self, left: Factors, right: Factors, source: str) -> None:
        cells = self.draft.cells
        short, long = sorted(without_inverses(left, right, len(cells)), key=len)
        if (len(short), len(long)) == (1, 2) and cells[long[0]][long[1]] in (BLANK, short[0]):
            cells[long[0]][long[1]] = short[0]
            return
        self._spend(len(short) + len(long), source)
        self.draft.relations.append(Relation(long, short, source))

    def distinguish(self, left: Factors, right: Factors, source: str) -> None:
        one, other = without_inverses(left, right, len(self.draft.cells))
        if not one + other:
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
        self._spend(len(one) + len(other), source)
        self.draft.conditions.append(Condition(ConditionKind.DIFFERENT, source, one, other))

    def _equate_all(self, sides: list[Factors], source: str) -> None:
        anchor = min(reversed(sides), key=len)
        sides.remove(anchor)
        for side in sides:
            self.equate(side, anchor, source)

    def _add_law(self, equation: str, variables: list[str], source: str) -> None:
        """Add an equation such as "x² = e for all x", once for each value of its variables."""
        order, texts = len(self.draft.cells), equation.split("=")
        if len(texts) != 2 or "≠" in equation:
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
        atoms = self._atoms | {letter: order + n for n, letter in enumerate(variables)}
        left, right = (self._side(text, source, atoms, {}) for text in texts)
        if {left, right} == {(order, order + 1), (order + 1, order)}:
            self.draft.conditions.append(Condition(ConditionKind.ABELIAN, source))
            return
        self._spend(order ** len(variables), source)
        for values in product(range(order), repeat=len(variables)):
            meanings = (*range(order), *values)
            # Inverses are negative, so they count from the end.
            meanings += inverse(meanings)
            self.equate(tuple(meanings[f] for f in left), tuple(meanings[f] for f in right), source)

    def _spend(self, letters: int, source: str) -> None:
        self._letters += letters
        if self._letters > _MOST_LETTERS:
            raise BadTable(TableProblem.EQUATIONS_TOO_LONG, line=source)

    def _side(
        self, text: str, source: str, atoms: dict[str, int], compounds: dict[str, int]
    ) -> Factors:
        match self._readings(text, atoms, compounds):
            case [only]:
                return only
            case [] if canonical(text) in _IDENTITY_NAMES:
                self.draft.notes.append(noted(Assumption.IDENTITY_NAME, text=text.strip()))
                return ()
            case []:
                labels = self.draft.alphabet.labels
                raise BadTable(TableProblem.UNKNOWN_FACTOR, line=source, text=text, elements=labels)
        raise BadTable(TableProblem.UNCLEAR_FACTORS, line=source, text=text)

    def _readings(
        self, text: str, atoms: dict[str, int], compounds: dict[str, int]
    ) -> list[Factors]:
        if len(text) > _LONGEST_SIDE:
            return []
        for sign in TIMES_IN_LETTERS:
            if sign not in atoms:
                text = text.replace(f" {sign} ", "*")
        text = canonical(text.replace(" squared", "²").replace(" cubed", "³"))
        left, *rest = _SIGN.split(text, maxsplit=1)
        right = "".join(rest)
        # A whole table may come as equations, so the commonest sides skip the search.
        if text in atoms:
            return [(atoms[text],)]
        if left in atoms and right in atoms and text not in compounds:
            return [(atoms[left], atoms[right])]
        found = factorise(text, atoms, compounds)
        if not found and text[:1].isupper():
            found = factorise(text[0].lower() + text[1:], atoms, compounds)
            if found:
                self.draft.alphabet.find(text[0])
        return found


def separated(text: str) -> list[str]:
    """`aa = b bb = e` is two equations, and `a b = b a = e` is one.

    Raises `BadTable` for `a^2 = b b^2 = e`, which could be either.
    """
    if text.count("=") + text.count("≠") < 2:
        return [text]
    parts = re.split("( ?[=≠] ?)", " ".join(text.split()))
    first, *middle, last = (split_at(_GAP, side) for side in parts[::2])
    spaces_multiply = len(first) > 1 or len(last) > 1
    equations = [parts[0] + parts[1]]
    for (head, *tail), sign in zip(middle, parts[3::2], strict=True):
        if tail and _ends_equation(head, tail, spaces_multiply, text):
            equations[-1] += head.removesuffix(".")
            equations.append(" ".join(tail) + sign)
        else:
            equations[-1] += " ".join([head, *tail]) + sign
    equations[-1] += parts[-1]
    return equations


def _ends_equation(head: str, tail: list[str], spaces_multiply: bool, source: str) -> bool:
    is_short = len(tail) == 1 and _ONE_SYMBOL.fullmatch(tail[0])
    if len(tail) > 1 and tail[0] in ("e", "o") and not spaces_multiply:
        # These are "and" and "or" in other languages, as in "a² = b e b² = c".
        raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
    if tail[0] in ("or", "squared", "cubed") or (len(tail) > 1 and tail[0] in TIMES_IN_LETTERS):
        return False
    if head.endswith(".") or head in ("e", "1", "id"):
        # Nobody multiplies by the identity, except to say that a e = e a = a.
        return not (is_short and spaces_multiply)
    if spaces_multiply or is_short or len(tail) > 1:
        return False
    if _CLOSE_PRODUCT.search(f"{head} {tail[0]}") and not _SPACED_ANYWAY.search(head):
        return True
    raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
