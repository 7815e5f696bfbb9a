"""The sentence for each reason that a table cannot be read."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, Final

from bot.words.text import Text, literal, number, plural, say
from engines.groups.errors import Source, TableProblem
from engines.groups.table import MAX_BYTES, MAX_ORDER
from engines.groups.teaching.bundles import MOST_BYTES, MOST_TABLES

Template = Text | Callable[[dict[str, Any]], Text]
"""A message that the facts fill in, or a function of them if it needs more than that."""
Sentences = Mapping[Enum, Template]

SOURCES: Final[Sentences] = {
    Source.HEADER: say("Header, column {place}"),
    Source.LIST: say("List of elements, number {place}"),
    Source.FIRST_ROW: say(
        "There is no header, so the first row has to name every element. Column {place}"
    ),
}

REFUSALS: Final[Sentences] = {
    TableProblem.CANNOT_OPEN: say("I cannot open this file: {reason}."),
    TableProblem.NOT_TEXT: say("This is not a text file. Save it as plain text or CSV, in UTF-8."),
    TableProblem.OTHER_FORMAT: say(
        "I cannot read {format} files. Save the table as XLSX, ODS, DOCX or CSV, or type it."
    ),
    TableProblem.ARCHIVE: say(
        "I cannot open this {format} archive. Unpack it, and send what is inside."
    ),
    TableProblem.DAMAGED: say(
        "This file is damaged, or has a password. Save it again without one."
    ),
    TableProblem.TOO_MUCH_INSIDE: say(
        "This file holds more than I can read. Copy the table alone into a new one."
    ),
    TableProblem.TOO_LARGE: lambda _: say(
        "This is larger than {size} kB, the most I can read.", size=MAX_BYTES // 1024
    ),
    TableProblem.TOO_MANY_ELEMENTS: lambda v: plural(
        "This table has {count} element. The most I can take is {most}.",
        "This table has {count} elements. The most I can take is {most}.",
        v["order"],
        most=number(MAX_ORDER),
    ),
    TableProblem.NO_TABLE: lambda _: say(
        "I cannot find a table here. Give a header and then a row for each element, as in "
        "“{grid}”, or the elements and some equations, as in “{equations}”.",
        grid=literal("* e a; e e a; a a ?"),
        equations=literal("e, a, b; a*a = b"),
    ),
    TableProblem.EMPTY_TABLE: say(
        "The table is empty. It needs at least the names of its elements."
    ),
    TableProblem.SEVERAL_TABLES: lambda v: plural(
        "There is {count} table here. Send one at a time.",
        "There are {count} tables here. Send one at a time.",
        v["tables"],
    ),
    TableProblem.TOO_SLOW: say(
        "This is taking me too long to read. Send the table alone, as a plain grid."
    ),
    TableProblem.TOO_MANY_LINES: lambda v: say(
        "This has more than {most} lines, the most I can read.", most=number(v["most"])
    ),
    TableProblem.TOO_MUCH_PROSE: say(
        "More than {most} sentences here are neither rows nor equations. Send the table alone."
    ),
    TableProblem.OTHER_ELEMENTS: say(
        "The puzzle's elements are {elements}. Your answer has to have the same ones in its header."
    ),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_MISSING: say("an element's name is missing here."),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_TOO_LONG: say("“{name}” is too long for a name (over {most} characters)."),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_HAS_MARK: say("“{name}” cannot be a name, because of the “{mark}”."),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_TWICE: say(
        "“{name}” is listed twice, and each element needs a name of its own."
    ),
    TableProblem.NOT_AN_ELEMENT: say(
        "“{text}” does not look like the name of an element. List every element, with commas."
    ),
    TableProblem.UNCLEAR_DOTS: say(
        "I cannot tell what the dots in “{line}” stand for. List every element."
    ),
    TableProblem.UNCLEAR_SIGNS: say(
        "I cannot tell which elements “{text}” stands for. List each of them."
    ),
    TableProblem.ABRIDGED: say(
        "The program left out the middle of this table and printed dots. Print all of it."
    ),
    TableProblem.MERGED_CELLS: say(
        "Row “{line}” has merged cells, so I cannot tell its columns apart. "
        "Give each product a cell of its own."
    ),
    TableProblem.UNCLEAR_BLANKS: say(
        "Row “{line}”: I cannot tell how many empty cells “{text}” stands for. "
        "Put one ? in each, with spaces between them."
    ),
    TableProblem.UNCLEAR_NUMBERING: lambda v: say(
        "I cannot tell whether the elements are 0 to {fewer} or 1 to {order}. "
        "Add a header, or a cell that holds 0 or {order}.",
        fewer=v["order"] - 1,
        **v,
    ),
    TableProblem.UNCLEAR_COLUMN: say(
        "Row “{line}”: I cannot tell which column “{text}” is in. Put ? in each empty cell."
    ),
    TableProblem.UNCLEAR_CORNER: lambda v: say(
        "Row 1, column 1: I cannot tell whether “{text}” is an element or the operation. "
        "Put {star} in the corner, before the names of all the columns.",
        star=literal("*"),
        **v,
    ),
    TableProblem.UNCLEAR_SIDE: lambda _: say(
        "I cannot tell whether the rows' names are in the first column or the last. "
        "Put {star} in the corner above them.",
        star=literal("*"),
    ),
    TableProblem.UNCLEAR_NAME: say(
        "Row “{line}”: I cannot tell whether it starts with its name. "
        "Give every row its name and then a cell for each column, with ? for a blank."
    ),
    TableProblem.STRAY_SIGN: say(
        "“{text}” heads a column, but no row uses it. Give the operation's sign once, "
        "in the top left corner, and start each row with its name."
    ),
    TableProblem.UNCLEAR_ROWS: say(
        "I cannot see where one row ends and the next begins. Put ; between rows."
    ),
    TableProblem.WRONG_ROW_COUNT: lambda v: say(
        "The first line has {order} cells, and {rows} rows follow it. I expected {order} rows "
        "under a header, or {fewer} if the first line is the identity's row.",
        fewer=v["order"] - 1,
        **v,
    ),
    TableProblem.WRONG_LINE_COUNT: lambda v: say(
        "An order of {order} needs {order} lines of elements and then {cells} lines of cells, "
        "but {lines} lines follow it. Put - for each empty cell.",
        cells=v["order"] ** 2,
        **v,
    ),
    TableProblem.PAST_LAST_COLUMN: lambda v: plural(
        "Row {row}, column {column}: “{text}” is past the last column. "
        "The header has {count} element.",
        "Row {row}, column {column}: “{text}” is past the last column. "
        "The header has {count} elements.",
        v["order"],
        **v,
    ),
    TableProblem.UNKNOWN_CELL: say(
        "Row {row}, column {column}: “{text}” is not one of the elements ({elements}). "
        "Put ? in a cell that is empty."
    ),
    TableProblem.UNKNOWN_ROW: say(
        "Row {row}, first column: each row has to start with its element's name ({elements}), "
        "but this one starts with “{text}”."
    ),
    TableProblem.ROW_TWICE: say("Row {row}, first column: there is already a row “{text}”."),
    TableProblem.ROW_LENGTH: say(
        "I cannot match “{line}” to the puzzle's {order} columns. Give every row all its cells, "
        "with ? for a blank, and start either every row with its name or none."
    ),
    TableProblem.UNCLEAR_LAYOUT: say(
        "I cannot tell which cell is which. Give each of the {order} rows once, on a line of its "
        "own, with ? for a blank."
    ),
    TableProblem.NOT_AN_EQUATION: lambda v: say(
        "“{line}” is not an equation such as {example}.", example=literal("a*b = c"), **v
    ),
    TableProblem.UNKNOWN_FACTOR: say(
        "In “{line}”, “{text}” is not one of the elements ({elements}) or a product of them."
    ),
    TableProblem.UNCLEAR_FACTORS: lambda v: say(
        "In “{line}”, “{text}” can be split into elements in more than one way. "
        "Put {star} between them.",
        star=literal("*"),
        **v,
    ),
    TableProblem.EQUATIONS_TOO_LONG: say(
        "The equations are too long for me to follow. I stopped at “{line}”."
    ),
    TableProblem.NOT_UNDERSTOOD: say("I do not understand “{line}”."),
    TableProblem.UNREAD: say("I do not understand {lines}, which could change the answer."),
    TableProblem.OTHER_ORDER: say(
        "“{line}” makes the order {said}, but the elements given make it {order}."
    ),
    TableProblem.UNKNOWN_GROUP: lambda v: say(
        "“{text}” is not a group that I know, or a table. I know names such as {names}, "
        "and descriptions such as {permutations} and {presentation}.",
        names=literal("Z4, U(10), D4, S3, Q8, Z2 x Z2"),
        permutations=literal("<(1 2), (1 2 3)>"),
        presentation=literal("<a | a^4 = 1>"),
        **v,
    ),
    TableProblem.GROUP_TOO_LARGE: lambda v: say(
        "{name} has more than {most} elements, the most I can take.", most=number(MAX_ORDER), **v
    ),
    TableProblem.INFINITE: say("{name} is infinite, so it has no table."),
    TableProblem.PROBABLY_INFINITE: lambda v: say(
        "I could not finish listing the elements of {name}. It is most likely infinite, "
        "or far larger than the {most} elements that I can take. Is a relation missing?",
        most=number(MAX_ORDER),
        **v,
    ),
    TableProblem.NO_SUCH_ORDER: say(
        "No dihedral group has order {order}: the order is twice the number of sides."
    ),
    TableProblem.UNCLEAR_DIHEDRAL: say(
        "GAP and Sage mean different groups by DihedralGroup({large}). "
        "Write D{small} for the one of order {large}, or D{large} for the one twice as large."
    ),
    TableProblem.SEVERAL_GROUPS: say(
        "More than one group is called {name}. Give generators and relations instead."
    ),
    TableProblem.NOT_A_WORD: say(
        "In “{line}”, “{text}” is not a product of the generators ({elements})."
    ),
    TableProblem.TOO_MANY_GENERATORS: say("I can take at most {most} generators."),
    TableProblem.SAME_ELEMENT: say(
        "Under this operation, “{one}” and “{other}” are the same element. List it once."
    ),
    TableProblem.CANNOT_CALCULATE: say(
        "I cannot work out “{text}” exactly. Use smaller whole numbers, or type the table."
    ),
    TableProblem.NO_COMPLETION: say("It is not a group, and no group completes it."),
    TableProblem.SEVERAL_COMPLETIONS: say("It has more than one completion. Fill in more cells."),
    TableProblem.UNDECIDED: say("Time ran out before I could complete it. Fill in more cells."),
    TableProblem.BELIES_TITLE: say("It is not the group that its title names."),
    TableProblem.NO_PAPERS: say("There are no files in that to mark."),
    TableProblem.TOO_MANY_PAPERS: lambda _: say(
        "That is more than {most} tables, the most I mark at once.", most=MOST_TABLES
    ),
    TableProblem.PAPERS_TOO_LARGE: lambda _: say(
        "Those files come to more than {most} MB, the most I mark at once.",
        most=MOST_BYTES // 2**20,
    ),
    TableProblem.DAMAGED_ZIP: say("{name} is damaged. Zip the files again."),
    TableProblem.LOCKED_ZIP: say("{name} has a password. Zip the files again without one."),
    TableProblem.ODD_COMPRESSION: say(
        "{name} is compressed in an unusual way. Zip the files again with Deflate."
    ),
}
