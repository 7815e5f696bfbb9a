"""The answer to “Is this a group?”, with one sentence for each axiom."""

from typing import Final, NamedTuple

from bot.words.text import Words, joined, plural, say
from cogs.groups.words.contradictions import two_bracketings
from cogs.groups.words.notation import Notation
from engines.groups.table import GroupTable, Product
from engines.groups.teaching.axioms import Axioms

_MOST_INVERSES: Final = 12
_MOST_FAILURES: Final = 4


class AxiomCheck(NamedTuple):
    holds: bool | None
    """None if the question makes no sense once another axiom has failed."""
    words: Words


def findings(table: GroupTable, axioms: Axioms) -> list[AxiomCheck]:
    checks = (_closure, _associativity, _identity, _inverses)
    return [check(Notation(table), axioms) for check in checks]


def _closure(maths: Notation, axioms: Axioms) -> AxiomCheck:
    if not axioms.outside:
        return AxiomCheck(True, say("Closed: every product is in the set."))
    words = plural(
        "Not closed: {cells}, which is not in the set.",
        "Not closed: {cells}, which are not in the set.",
        len(axioms.outside),
        cells=maths.cells(axioms.outside, _MOST_FAILURES),
    )
    return AxiomCheck(False, words)


def _associativity(maths: Notation, axioms: Axioms) -> AxiomCheck:
    if axioms.broken_triple:
        both = two_bracketings(maths, axioms.broken_triple)
        return AxiomCheck(False, say("Not associative: {first}, but {second}.", **both))
    if axioms.outside:
        return AxiomCheck(None, say("Associativity holds wherever the products stay in the set."))
    words = plural(
        "Associative: {law} for the {count} triple.",
        "Associative: {law} for all {count} triples.",
        len(maths.labels) ** 3,
        law="(x·y)·z = x·(y·z)".replace("·", maths.sign),
    )
    return AxiomCheck(True, words)


def _identity(maths: Notation, axioms: Axioms) -> AxiomCheck:
    if axioms.identity is None:
        cells = maths.cells(axioms.changes)
        return AxiomCheck(
            False, say("No identity: each element changes one, as in {cells}.", cells=cells)
        )
    words = say(
        "Identity: {element}, since its row and its column repeat the headers.",
        element=maths.element(axioms.identity),
    )
    return AxiomCheck(True, words)


def _inverses(maths: Notation, axioms: Axioms) -> AxiomCheck:
    identity = axioms.identity
    if identity is None:
        return AxiomCheck(None, say("With no identity, there can be no inverses."))
    if lacking := axioms.without_inverse:
        first, *others = lacking
        words: Words = say(
            "{element} has no inverse: nothing gives {identity} on both sides of it.",
            element=maths.element(first),
            identity=maths.element(identity),
        )
        if others:
            more = plural(
                "Nor has {elements}.",
                "Nor have {elements}.",
                len(others),
                elements=maths.elements(others, _MOST_FAILURES),
            )
            words = joined(" ", [words, more])
        return AxiomCheck(False, words)
    pairs = [
        Product(a, b, identity)
        for a, b in enumerate(axioms.inverses)
        if b is not None and (a <= b or axioms.inverses[b] != a)
    ]
    return AxiomCheck(True, say("Inverses: {cells}.", cells=maths.cells(pairs, _MOST_INVERSES)))
