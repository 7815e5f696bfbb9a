"""The sentences of a full explanation, and of a single hint."""

from bot.words.text import Text, Words, joined, markup, plural, say
from cogs.groups.words.notation import Notation, group_name
from cogs.groups.words.steps import Narrator, Sentence
from cogs.groups.words.verdicts import by_search, no_group_fits
from engines.groups.catalogue.store import LARGEST_ORDER
from engines.groups.solver import LabelReading, TableStatus, TableVerdict
from engines.groups.table import products
from engines.groups.teaching.proof import Hint, TableProof


def explanation(verdict: TableVerdict, proof: TableProof) -> list[Sentence]:
    steps = Narrator(verdict).sentences(proof.steps)
    return [*_convention(verdict), *steps, Sentence(_conclusion(verdict, proof))]


def hint_sentences(verdict: TableVerdict, hint: Hint) -> list[Sentence]:
    """Explain one cell without revealing any other."""
    if hint.product is None:
        return [Sentence(_no_more_hints(verdict))]
    if hint.step is None:
        cell = Notation(verdict.table).cell(hint.product)
        return [*_convention(verdict), Sentence(markup("{}. {}", cell, by_search(verdict)))]
    return [*_convention(verdict), *Narrator(verdict).sentences([hint.step])]


def _convention(verdict: TableVerdict) -> list[Sentence]:
    if verdict.reading is not LabelReading.COLUMN_ROW:
        return []
    return [Sentence(say("In this table, x·y stands in column x and row y."))]


def _conclusion(verdict: TableVerdict, proof: TableProof) -> Words:
    order = verdict.table.order
    if verdict.status is TableStatus.UNDECIDED:
        return say("That is as far as the rules go, and the search for the rest ran out of time.")
    if verdict.status is TableStatus.IMPOSSIBLE:
        if not proof.complete:
            return joined(" ", [no_group_fits(verdict), by_search(verdict)])
        if verdict.problem.relations or verdict.problem.conditions:
            return say("So no group fits all that is given.")
        return say("So no group has this table.")
    if not proof.complete:
        return joined(" ", [say("The other forced cells are in the answer."), by_search(verdict)])
    if verdict.status is TableStatus.UNIQUE:
        return plural(
            "The table is full, no row or column repeats an element, and its {count} triple is "
            "associative. So it is a group: {group}.",
            "The table is full, no row or column repeats an element, and all {count} triples are "
            "associative. So it is a group: {group}.",
            order**3,
            group=group_name(verdict.groups[0]),
        )
    if order > LARGEST_ORDER:
        source = say("The number of completions rests on a computer search.")
    else:
        source = say(
            "The number of completions rests on the catalogue of all groups of order {order}.",
            order=order,
        )
    return joined(" ", [_open_cell(verdict), source])


def _no_more_hints(verdict: TableVerdict) -> Text:
    if verdict.status is TableStatus.UNIQUE:
        return say("The table is full, and it is a group.")
    if verdict.status is TableStatus.MULTIPLE:
        return _open_cell(verdict)
    return say("No rule gives another cell, and the search for one ran out of time.")


def _open_cell(verdict: TableVerdict) -> Text:
    maths = Notation(verdict.table)
    first, second = (set(products(verdict.oriented(e.grid))) for e in verdict.examples[:2])
    cells = {"one": maths.cell(min(first - second)), "other": maths.cell(min(second - first))}
    if verdict.exact:
        return say(
            "No other cell is forced: one completion has {one}, and another has {other}.", **cells
        )
    return say(
        "No rule gives another cell: one completion has {one}, and another has {other}.", **cells
    )
