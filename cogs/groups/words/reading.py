"""Puts the table reader's refusals and assumptions into sentences."""

from collections.abc import Iterable
from typing import Final

from bot.words.text import (
    Text,
    Value,
    Words,
    code_page_note,
    literal,
    markup,
    plural,
    say,
    with_values,
)
from cogs.groups.words.notation import some, typeset
from cogs.groups.words.refusals import REFUSALS, SOURCES, Sentences, Template
from engines.groups.errors import BadTable, TableProblem
from engines.groups.table import Assumption, Note
from engines.text import cut_short

_LONGEST_QUOTE: Final = 40
_MOST_LISTED: Final = 12
_MOST_UNREAD, _LONGEST_UNREAD = 4, 160

NOTES: Final[Sentences] = {
    Assumption.NEAR_MISS: say("I read “{text}” as “{label}”."),
    Assumption.IDENTITY_NAME: say("I read “{text}” as the identity."),
    Assumption.SKIPPED_LINE: say("I skipped the line “{line}”."),
    Assumption.UNREAD: say("I skipped “{line}”, which I could not read."),
    Assumption.PICKED: say("You added the condition {condition}."),
    Assumption.CODE_PAGE: lambda v: code_page_note(v["code_page"]),
    Assumption.CORNER: say("I took “{text}” in the corner for the operation."),
    Assumption.MISSING_ROWS: say("No row was given for “{rows}”; I left it blank."),
    Assumption.UNNAMED_ROWS: say(
        "The rows have no names, so I took them in the order of the elements."
    ),
    Assumption.NO_HEADERS: say(
        "There are no headers, so I took the first row and column for those of the identity, "
        "{identity}."
    ),
    Assumption.NUMERICAL_ORDER: say(
        "There are no headers, so I numbered the rows and columns from {first} to {last}."
    ),
    Assumption.ROWS_REORDERED: say(
        "I named each row by its first cell, and put the rows in the order of the first row."
    ),
    Assumption.RUN_OF_BLANKS: lambda v: plural(
        "I read “{text}” as {count} empty cell.",
        "I read “{text}” as {count} empty cells.",
        v["blanks"],
        text=v["text"],
    ),
    Assumption.SHORT_ROW: say("The row “{line}” is short, so I left its last cells empty."),
    Assumption.GENERATORS: say(
        "The list lacks the identity, {identity}, so I read it as a list of generators."
    ),
    Assumption.NOT_GENERATORS: say(
        "The list lacks {identity}, but I found no finite group with these as its generators, "
        "so I read it as a list of all the elements."
    ),
    Assumption.GENERATED: say(
        "The list lacks the identity, so I took the group that these permutations generate."
    ),
    Assumption.CYCLES_AS_NAMES: lambda _: say(
        "I took the labels as names only. To compose them as permutations, add “{phrase}”.",
        phrase="under composition",
    ),
    Assumption.OPERATION: say("I took the operation to be {operation}."),
    Assumption.NOT_THE_OPERATION: say(
        "This is not the table of {name}: row {row}, column {column} would be {right}, and not "
        "{typed}. I went by the cells that you gave."
    ),
    Assumption.OTHER_WAY_ROUND: say(
        "Your table takes the products of {name} as column×row, so I did too."
    ),
    Assumption.DIHEDRAL_BY_ORDER: say(
        "I took {typed} for the dihedral group of that order, which I call {name}."
    ),
    Assumption.RESIDUES: say("{name} is the integers under addition mod {modulus}."),
    Assumption.UNITS: say(
        "{name} is the numbers coprime to {modulus}, under multiplication mod {modulus}."
    ),
    Assumption.MODULUS: say("The arithmetic is mod {modulus}."),
    Assumption.RULES: say("{name} has order {order}, with {rules}."),
    Assumption.DIHEDRAL: say(
        "{name} has order {order}. Its rotation r and reflection s obey {rules}."
    ),
    Assumption.RIGHT_FIRST: say(
        "In a product, the one on the right acts first: "
        "a cell applies its column's permutation, and then its row's."
    ),
    Assumption.MATRICES: say("Matrices are written row by row, and multiplied mod {modulus}."),
    Assumption.CATALOGUED: say(
        "By {name} I mean the group of order {order} that has no simpler name."
    ),
    Assumption.DIRECT_PRODUCT: say(
        "In a direct product, each coordinate is combined in its own group."
    ),
    Assumption.COMMUTATOR: lambda _: say(
        "I took the commutator {commutator} to be {word}.",
        commutator=literal("[a,b]"),
        word="a⁻¹b⁻¹ab",
    ),
    Assumption.LETTERS: say("The cycles are too long for labels, so I wrote {rules}."),
    Assumption.NUMBERED: say(
        "Where a word was too long for a label, I wrote {letter} with a number."
    ),
    Assumption.MORE: lambda v: plural(
        "There is {count} more such note.", "There are {count} more such notes.", v["notes"]
    ),
}


def refusal(error: BadTable) -> Text:
    """Say why a table could not be read. The person's own text in it is escaped."""
    if error.kind is TableProblem.UNREAD:
        question = _filled(REFUSALS[error.kind], {"lines": quoted(error.values["lines"])})
        reason = error.values["reason"]
        return markup("{} {}", question, refusal(reason)) if reason else question
    values = {name: _shown(value) for name, value in error.values.items() if name != "source"}
    if error.kind is TableProblem.OTHER_ELEMENTS:
        values["elements"] = literal(", ".join(error.values["elements"]))
    sentence = _filled(REFUSALS[error.kind], values)
    if source := error.values.get("source"):
        return markup("{}: {}", _filled(SOURCES[source], values), sentence)
    return sentence


def note(assumed: Note) -> Text:
    values = {
        name: literal(typeset(str(value))) if name == "rules" else _shown(value)
        for name, value in assumed.values
    }
    return _filled(NOTES[assumed.kind], values)


def quoted(lines: Iterable[str]) -> Words:
    each = (markup("“{}”", literal(cut_short(line, _LONGEST_UNREAD))) for line in lines)
    return some(each, _MOST_UNREAD)


def _filled(template: Template, values: dict[str, Value]) -> Text:
    return with_values(template, **values) if isinstance(template, Text) else template(values)


def _shown(value: str | int | tuple[str, ...]) -> Value:
    if isinstance(value, int):
        return value
    if isinstance(value, tuple):
        return literal(", ".join(value[:_MOST_LISTED]) + (", …" if value[_MOST_LISTED:] else ""))
    return literal(cut_short(" ".join(value.split()), _LONGEST_QUOTE))
