"""The sentences for a verdict: its headline and summary, its full explanation, and a hint."""

from dataclasses import replace
from typing import Final

from bot.words.text import Text, Words, joined, listing, literal, markup, number, plural, say
from cogs.groups.words.notation import Notation, group_name, quote, some
from cogs.groups.words.steps import Narrator, Sentence
from engines.groups.board import Rule
from engines.groups.catalogue.naming import unnamed
from engines.groups.catalogue.store import LARGEST_ORDER
from engines.groups.solver import LabelReading, TableStatus, TableVerdict
from engines.groups.table import blanks, products
from engines.groups.teaching.axioms import is_full
from engines.groups.teaching.proof import Hint, TableProof

_LONGEST_WHY: Final = 4
"""The most proof lines to show in an answer. Longer proofs are left to Explain."""
_MOST_NAMED: Final = 14
_MOST_DIGITS: Final = 15


def headline(verdict: TableVerdict) -> Text:
    match verdict.status:
        case TableStatus.UNIQUE:
            return say("There is exactly one completion")
        case TableStatus.MULTIPLE if verdict.exact:
            return plural(
                "There is {count} completion", "There are {count} completions", verdict.count
            )
        case TableStatus.MULTIPLE:
            return plural(
                "There is at least {many} completion",
                "There are at least {many} completions",
                verdict.count,
                many=_at_least(verdict.count),
            )
        case TableStatus.IMPOSSIBLE:
            return say("This table cannot be completed")
    return say("Undecided: time ran out")


def summary(verdict: TableVerdict, proof: TableProof | None) -> list[Words]:
    """The sentences under the headline. `proof` is needed only for an impossible table."""
    sentences: list[Words]
    match verdict.status:
        case TableStatus.UNIQUE:
            sentences = [say("The group is {group}.", group=group_name(verdict.groups[0]))]
        case TableStatus.MULTIPLE:
            sentences = [_which_groups(verdict), _forced(verdict)]
            if all(row[a] != a for a, row in enumerate(verdict.forced)):
                # Translators: {line} is what to type, and only English is understood there.
                advice = say(
                    "If you know which element is the identity, add a line such as “{line}”.",
                    line=literal(f"identity {verdict.table.labels[0]}"),
                )
                sentences.append(advice)
        case TableStatus.IMPOSSIBLE:
            assert proof
            sentences = [why_not(verdict, proof)]
        case TableStatus.UNDECIDED if verdict.examples:
            group = group_name(verdict.groups[0])
            sentences = [say("One completion is {group}, but there may be others.", group=group)]
        case TableStatus.UNDECIDED:
            sentences = [_forced(verdict)]
    return sentences


def how_it_was_taken(verdict: TableVerdict) -> list[Words]:
    """Say which conditions were applied, how labels were read, and what other readings give."""
    sentences: list[Words] = []
    if conditions := dict.fromkeys(one.source for one in verdict.table.conditions):
        sentences.append(
            plural(
                "I applied the condition {conditions}.",
                "I applied the conditions {conditions}.",
                len(conditions),
                conditions=some((say("“{typed}”", typed=quote(one)) for one in conditions), 4),
            )
        )
    if verdict.others and not is_full(verdict.table):
        sentences.append(_reading(verdict))
    elif verdict.others and verdict.examples and verdict.reading is not LabelReading.ROW_COLUMN:
        # For a full table, the reading is mentioned only if it is not the usual one.
        sentences.append(_reading(replace(verdict, others=())))
    return sentences


def why_not(verdict: TableVerdict, proof: TableProof) -> Words:
    if not proof.complete:
        return _no_group_fits(verdict)
    lines = [sentence.words for sentence in Narrator(verdict).sentences(proof.steps)]
    if len(lines) <= _LONGEST_WHY:
        return joined(" ", lines)
    if proof.steps[-1].rule is Rule.CASES:
        return say(
            "No group of order {order} fits: each case ends in a contradiction.",
            order=verdict.table.order,
        )
    ending = lines[-2:] if proof.steps[-1].rule in (Rule.CLASH, Rule.RELATION) else lines[-1:]
    opening = say("Filling in what is forced leads to this.")
    return joined(" ", [opening, *ending])


def _no_group_fits(verdict: TableVerdict) -> Words:
    found = say("No group of order {order} fits.", order=verdict.table.order)
    return joined(" ", [found, _by_search(verdict)])


def _by_search(verdict: TableVerdict) -> Text:
    if verdict.table.order > LARGEST_ORDER:
        return say("I found no short argument, so this rests on a computer search alone.")
    return say(
        "I found no short argument, so this rests on the catalogue of all groups of order {order} "
        "alone.",
        order=verdict.table.order,
    )


def _at_least(count: int) -> Words:
    digits = len(str(count))
    return number(count) if digits <= _MOST_DIGITS else f"10^{digits - 1}"


def _forced(verdict: TableVerdict) -> Text:
    gaps = blanks(verdict.table.cells)
    forced = gaps - blanks(verdict.forced)
    if not forced:
        return say("No blank cell is forced.") if verdict.exact else say("No rule fills a cell.")
    if verdict.exact:
        return plural(
            "All completions agree on {forced} of the {count} blank cell.",
            "All completions agree on {forced} of the {count} blank cells.",
            gaps,
            forced=number(forced),
        )
    return plural(
        "In any completion, the rules force {forced} of the {count} blank cell.",
        "In any completion, the rules force {forced} of the {count} blank cells.",
        gaps,
        forced=number(forced),
    )


def _which_groups(verdict: TableVerdict) -> Words:
    count = len(verdict.groups)
    if count == 1:
        group = group_name(verdict.groups[0])
        if verdict.all_groups:
            return say("Each is {group}.", group=group)
        return say("The group {group} fits, and others may.", group=group)
    # The shortest names are the most familiar.
    names = sorted(set(verdict.groups), key=lambda name: (bool(unnamed(name)), len(name), name))
    if verdict.all_groups and len(names) == count <= _MOST_NAMED:
        return plural(
            "{count} group fits: {groups}.",
            "{count} groups fit: {groups}.",
            count,
            groups=listing(map(group_name, names)),
        )
    plainest = listing(map(group_name, names[:6]))
    if verdict.all_groups:
        return plural(
            "{count} group fits: {groups}.",
            "{count} groups fit: among them {groups}.",
            count,
            groups=plainest,
        )
    return plural(
        "At least {count} group fits: {groups}.",
        "At least {count} groups fit: among them {groups}.",
        count,
        groups=plainest,
    )


def _reading(verdict: TableVerdict) -> Words:
    if verdict.reading is LabelReading.PLAIN:
        return say(
            "The labels look like products, but no group fits them as row×column or as "
            "column×row, so I went by the axioms alone."
        )
    taken = (
        say("I read the labels as products, and each cell as row×column.")
        if verdict.reading is LabelReading.ROW_COLUMN
        else say("I read the labels as products, and each cell as column×row.")
    )
    return joined(" ", [taken, *map(_other_reading, verdict.others)])


def _other_reading(other: TableVerdict) -> Text:
    if other.status is TableStatus.UNDECIDED:
        outcome = say("undecided")
    elif other.status is TableStatus.IMPOSSIBLE:
        outcome = say("no completion")
    elif other.exact:
        outcome = plural("{count} completion", "{count} completions", other.count)
    else:
        outcome = plural(
            "at least {many} completion",
            "at least {many} completions",
            other.count,
            many=_at_least(other.count),
        )
    if other.reading is LabelReading.PLAIN:
        return say("By the axioms alone: {outcome}.", outcome=outcome)
    if other.reading is LabelReading.ROW_COLUMN:
        return say("As row×column: {outcome}.", outcome=outcome)
    return say("As column×row: {outcome}.", outcome=outcome)


def explanation(verdict: TableVerdict, proof: TableProof) -> list[Sentence]:
    steps = Narrator(verdict).sentences(proof.steps)
    return [*_convention(verdict), *steps, Sentence(_conclusion(verdict, proof))]


def hint_sentences(verdict: TableVerdict, hint: Hint) -> list[Sentence]:
    """Explain one cell without revealing any other."""
    if hint.product is None:
        return [Sentence(_no_more_hints(verdict))]
    if hint.step is None:
        cell = Notation(verdict.table).cell(hint.product)
        return [*_convention(verdict), Sentence(markup("{}. {}", cell, _by_search(verdict)))]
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
            return _no_group_fits(verdict)
        if verdict.problem.relations or verdict.problem.conditions:
            return say("So no group fits all that is given.")
        return say("So no group has this table.")
    if not proof.complete:
        return joined(" ", [say("The other forced cells are in the answer."), _by_search(verdict)])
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
