"""Reads generators and relations, such as `<a, b | a^4 = b^2 = 1, ba = a^3b>`, into a table."""

import re
from collections.abc import Sequence
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import EXPONENT, Factors, exponent_of, inverse
from engines.groups.labels import canonical
from engines.groups.named.cosets import GaveUp, enumerate_cosets, is_plainly_infinite
from engines.groups.named.tabulating import MOST_GENERATORS, check_group_order, generated_table
from engines.groups.reading.equations import separated
from engines.groups.table import Assumption, GroupTable, noted

IDENTITY_NAMES: Final = ("e", "1", "id", "I", "E", "ε")
_GENERATOR: Final = re.compile(r"[^\W\d_⁰¹²³⁴-⁹][0-9₀-₉]{0,2}'?")
_MOST_LETTERS: Final = 4000
"""The limit on the total length of the relations, with their powers written out."""
_LONGEST_SIDE: Final = 150


def are_generators(names: Sequence[str]) -> bool:
    is_distinct = 0 < len(set(names)) == len(names)
    return is_distinct and all(map(_GENERATOR.fullmatch, names))


def presented(generators: Sequence[str], relations: Sequence[str]) -> GroupTable:
    """A relation with no = says that its word is the identity."""
    relations = [one for relation in relations for one in separated(relation)]
    if _lists_identity(generators, relations):
        generators = [name for name in generators if name != "e"]
    shown = (" = ".join(map(canonical, relation.split("="))) for relation in relations)
    name = f"⟨{', '.join(generators)} | {', '.join(shown)}⟩"
    parser, relators = _Parser(generators), []
    for relation in relations:
        sides = [parser.word(side, relation) for side in relation.split("=")]
        # Each side is equated with the shortest one, such as the 1 in a⁴ = b² = 1.
        anchor = min(sides, key=len) if len(sides) > 1 else ()
        relators += [_reduced(side + inverse(anchor)) for side in sides]
    relators = sorted(set(filter(None, relators)), key=lambda relator: (len(relator), relator))
    if sum(map(len, relators)) > _MOST_LETTERS:
        raise BadTable(TableProblem.EQUATIONS_TOO_LONG, line=relations[-1])
    # With fewer relators than generators, the group is infinite however many there are.
    if MOST_GENERATORS < len(generators) <= len(relators):
        raise BadTable(TableProblem.TOO_MANY_GENERATORS, most=MOST_GENERATORS)
    if is_plainly_infinite(len(generators), relators):
        raise BadTable(TableProblem.INFINITE, name=name)
    try:
        actions = enumerate_cosets(len(generators), relators)
    except GaveUp:
        raise BadTable(TableProblem.PROBABLY_INFINITE, name=name) from None
    check_group_order(name, len(actions[0]))
    notes = [noted(Assumption.COMMUTATOR)] if "[" in name else []
    by_letter = dict(zip(generators, actions, strict=True))
    return generated_table(name, by_letter, *notes, identity=parser.identity)


def _lists_identity(generators: Sequence[str], relations: Sequence[str]) -> bool:
    """Whether e is listed with the generators but is really the identity, as in <e, a | a² = e>."""
    sides = {canonical(side) for relation in relations for side in relation.split("=")}
    names = sides.intersection(IDENTITY_NAMES)
    return len(generators) > 1 and names == {"e"} and "e" not in "".join(sides - names)


def _reduced(word: Factors) -> Factors:
    kept: list[int] = []
    for letter in word:
        if kept and kept[-1] == ~letter:
            kept.pop()
        else:
            kept.append(letter)
    return tuple(kept)


class _Parser:
    """Parses words with powers, brackets and commutators."""

    def __init__(self, generators: Sequence[str]) -> None:
        self._generators = tuple(generators)
        self.identity = "1" if "e" in generators else "e"
        """The name that the relations use for the identity."""
        names = sorted({*generators, *IDENTITY_NAMES}, key=len, reverse=True)
        self._token = re.compile("|".join([*map(re.escape, names), EXPONENT.pattern, "."]))

    def word(self, text: str, source: str) -> Factors:
        self._text, self._source = text, source
        tokens = self._token.findall(canonical(text))
        if len(text) > _LONGEST_SIDE:
            raise BadTable(TableProblem.EQUATIONS_TOO_LONG, line=source)
        self._tokens = [token for token in reversed(tokens) if token not in "*·⋅∘×."]
        return self._product(until=None)

    def _product(self, until: str | None) -> Factors:
        word = self._power()
        while (self._tokens[-1] if self._tokens else None) != until:
            word += self._power()
            self._check_length(len(word))
        del self._tokens[-1:]
        return word

    def _power(self) -> Factors:
        word = self._factor()
        if self._tokens and EXPONENT.fullmatch(self._tokens[-1]):
            exponent = exponent_of(self._tokens.pop())
            self._check_length(len(word) * abs(exponent))
            return (word if exponent > 0 else inverse(word)) * abs(exponent)
        return word

    def _factor(self) -> Factors:
        token = self._tokens.pop() if self._tokens else ""
        if token in self._generators:
            return (self._generators.index(token),)
        if token in IDENTITY_NAMES:
            self.identity = token
            return ()
        if token == "(":
            return self._product(until=")")
        if token == "[":
            a, b = self._product(until=","), self._product(until="]")
            self._check_length(2 * len(a + b))
            return inverse(a) + inverse(b) + a + b
        where = {"line": self._source, "text": self._text}
        raise BadTable(TableProblem.NOT_A_WORD, elements=self._generators, **where)

    def _check_length(self, letters: int) -> None:
        if letters > _MOST_LETTERS:
            raise BadTable(TableProblem.EQUATIONS_TOO_LONG, line=self._source)
