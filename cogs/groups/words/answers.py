"""The worded answer to a table, shared by Discord and the command line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from bot.words.text import Text, Words, joined, plural, say
from cogs.groups.words.contradictions import two_bracketings
from cogs.groups.words.marks import nearest
from cogs.groups.words.notation import Notation, group_name, quote
from cogs.groups.words.verdicts import headline, summary, why_not
from engines.groups.catalogue.naming import name_of
from engines.groups.group import Group
from engines.groups.solver import TableStatus, TableVerdict
from engines.groups.table import GroupTable, Product
from engines.groups.teaching.axioms import Axioms, check_axioms, is_full
from engines.groups.teaching.marking import Correction, Grade, Marks, mark_without_key
from engines.groups.teaching.proof import TableProof, evidence_cells

_MOST_INVERSES: Final = 12
_MOST_FAILURES: Final = 4


class AxiomCheck(NamedTuple):
    holds: bool | None
    """None if the question makes no sense once another axiom has failed."""
    words: Words


@dataclass(frozen=True, slots=True)
class TableAnswer:
    headline: Text
    sentences: tuple[Words, ...]
    is_wrong: bool
    evidence_cells: frozenset[tuple[int, int]] = frozenset()
    """The cells that show why the table is wrong."""
    axioms: tuple[AxiomCheck, ...] = ()
    advice: Words | None = None
    """The sentence that introduces `corrections`."""
    corrections: tuple[Correction, ...] = ()


def answer(verdict: TableVerdict, prove: Callable[[TableVerdict], TableProof]) -> TableAnswer:
    """`prove` is slow, so it is called only if the answer needs a proof."""
    table = verdict.table
    found = _by_the_axioms(verdict, prove) if is_full(table) else _by_completing(verdict, prove)
    marks = mark_without_key(table)  # Which cells are wrong, with no teacher's answer to go by.
    if marks and table.claim:
        return _against_title(found, table, marks)
    if marks and marks.wrong:
        return replace(found, advice=nearest(marks), corrections=marks.wrong)
    return found


def _by_completing(
    verdict: TableVerdict, prove: Callable[[TableVerdict], TableProof]
) -> TableAnswer:
    proof = prove(verdict) if verdict.status is TableStatus.IMPOSSIBLE else None
    cells = evidence_cells(verdict, proof) if proof else frozenset()
    return TableAnswer(headline(verdict), tuple(summary(verdict, proof)), proof is not None, cells)


def _by_the_axioms(
    verdict: TableVerdict, prove: Callable[[TableVerdict], TableProof]
) -> TableAnswer:
    checked = check_axioms(verdict.table)
    axioms = tuple(findings(verdict.table, checked))
    if not checked.hold:
        return TableAnswer(say("No, this is not a group"), (), True, checked.evidence_cells, axioms)
    name = say("The group is {group}.", group=group_name(name_of(Group(verdict.table.cells))))
    if verdict.status is not TableStatus.IMPOSSIBLE:
        return TableAnswer(say("Yes, this is a group"), (name,), False, axioms=axioms)
    proof = prove(verdict)
    return TableAnswer(
        say("This is a group, but it does not fit all that is given"),
        (name, why_not(verdict, proof)),
        True,
        evidence_cells(verdict, proof),
        axioms,
    )


def _against_title(found: TableAnswer, table: GroupTable, marks: Marks) -> TableAnswer:
    """Compare a table with the group that its title names, which is `table.claim`."""
    assert table.claim
    title = quote(table.claim.name)
    if marks.grade in (Grade.RIGHT, Grade.ISOMORPHIC):
        agrees = (
            say("It is {title}, as its title says.", title=title)
            if marks.grade is Grade.RIGHT
            else say("It is isomorphic to {title}, which its title names.", title=title)
        )
        return replace(found, sentences=(*found.sentences, agrees))
    if marks.group:
        other_group = say("This is a group, but it is not {title}", title=title)
        found = replace(found, headline=other_group, is_wrong=True)
    if (order := len(table.claim.group)) != table.order:
        sizes = say(
            "Its title names {title}, which has order {order}, but the table has order {size}.",
            title=title,
            order=order,
            size=table.order,
        )
        return replace(found, is_wrong=True, sentences=(*found.sentences, sizes))
    if not marks.wrong:
        return found
    advice = plural(
        "As a table of {title}, it has {count} wrong cell.",
        "As a table of {title}, it has {count} wrong cells.",
        len(marks.wrong),
        title=title,
    )
    return replace(found, is_wrong=True, advice=advice, corrections=marks.wrong)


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
