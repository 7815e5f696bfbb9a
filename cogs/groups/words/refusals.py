"""The sentence for each reason that a table cannot be read."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, Final

from bot.words.text import Text, literal, number, plural, say
from engines.groups.errors import Source, TableProblem
from engines.groups.table import MAX_BYTES, MAX_ORDER
from engines.groups.teaching.bundles import MOST_BYTES, MOST_TABLES

Sentences = Mapping[Enum, Callable[[dict[str, Any]], Text]]

SOURCES: Final[Sentences] = {
    Source.HEADER: lambda v: say("Header, column {place}", **v),
    Source.LIST: lambda v: say("List of elements, number {place}", **v),
    Source.FIRST_ROW: lambda v: say(
        "There is no header, so the first row has to name every element. Column {place}", **v
    ),
}

REFUSALS: Final[Sentences] = {
    TableProblem.CANNOT_OPEN: lambda v: say("I cannot open this file: {reason}.", **v),
    TableProblem.NOT_TEXT: lambda _: say(
        "This is not a text file. Save it as plain text or CSV, in UTF-8."
    ),
    TableProblem.OTHER_FORMAT: lambda v: say(
        "I cannot read {format} files. Save the table as XLSX, ODS, DOCX or CSV, or type it.", **v
    ),
    TableProblem.ARCHIVE: lambda v: say(
        "I cannot open this {format} archive. Unpack it, and send what is inside.", **v
    ),
    TableProblem.DAMAGED: lambda _: say(
        "This file is damaged, or has a password. Save it again without one."
    ),
    TableProblem.TOO_MUCH_INSIDE: lambda _: say(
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
    TableProblem.EMPTY_TABLE: lambda _: say(
        "The table is empty. It needs at least the names of its elements."
    ),
    TableProblem.SEVERAL_TABLES: lambda v: plural(
        "There is {count} table here. Send one at a time.",
        "There are {count} tables here. Send one at a time.",
        v["tables"],
    ),
    TableProblem.TOO_SLOW: lambda _: say(
        "This is taking me too long to read. Send the table alone, as a plain grid."
    ),
    TableProblem.TOO_MANY_LINES: lambda v: say(
        "This has more than {most} lines, the most I can read.", most=number(v["most"])
    ),
    TableProblem.TOO_MUCH_PROSE: lambda v: say(
        "More than {most} sentences here are neither rows nor equations. Send the table alone.", **v
    ),
    TableProblem.OTHER_ELEMENTS: lambda v: say(
        "The puzzle's elements are {elements}. "
        "Your answer has to have the same ones in its header.",
        **v,
    ),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_MISSING: lambda _: say("an element's name is missing here."),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_TOO_LONG: lambda v: say(
        "“{name}” is too long for a name (over {most} characters).", **v
    ),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_HAS_MARK: lambda v: say(
        "“{name}” cannot be a name, because of the “{mark}”.", **v
    ),
    # Translators: this follows a place and a colon, as in "Header, column 2: ".
    TableProblem.NAME_TWICE: lambda v: say(
        "“{name}” is listed twice, and each element needs a name of its own.", **v
    ),
    TableProblem.NOT_AN_ELEMENT: lambda v: say(
        "“{text}” does not look like the name of an element. List every element, with commas.", **v
    ),
    TableProblem.UNCLEAR_DOTS: lambda v: say(
        "I cannot tell what the dots in “{line}” stand for. List every element.", **v
    ),
    TableProblem.UNCLEAR_SIGNS: lambda v: say(
        "I cannot tell which elements “{text}” stands for. List each of them.", **v
    ),
    TableProblem.ABRIDGED: lambda _: say(
        "The program left out the middle of this table and printed dots. Print all of it."
    ),
    TableProblem.MERGED_CELLS: lambda v: say(
        "Row “{line}” has merged cells, so I cannot tell its columns apart. "
        "Give each product a cell of its own.",
        **v,
    ),
    TableProblem.UNCLEAR_BLANKS: lambda v: say(
        "Row “{line}”: I cannot tell how many empty cells “{text}” stands for. "
        "Put one ? in each, with spaces between them.",
        **v,
    ),
    TableProblem.UNCLEAR_NUMBERING: lambda v: say(
        "I cannot tell whether the elements are 0 to {fewer} or 1 to {order}. "
        "Add a header, or a cell that holds 0 or {order}.",
        fewer=v["order"] - 1,
        **v,
    ),
    TableProblem.UNCLEAR_COLUMN: lambda v: say(
        "Row “{line}”: I cannot tell which column “{text}” is in. Put ? in each empty cell.", **v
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
    TableProblem.UNCLEAR_ROWS: lambda _: say(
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
    TableProblem.UNKNOWN_CELL: lambda v: say(
        "Row {row}, column {column}: “{text}” is not one of the elements ({elements}). "
        "Put ? in a cell that is empty.",
        **v,
    ),
    TableProblem.UNKNOWN_ROW: lambda v: say(
        "Row {row}, first column: each row has to start with its element's name ({elements}), "
        "but this one starts with “{text}”.",
        **v,
    ),
    TableProblem.ROW_TWICE: lambda v: say(
        "Row {row}, first column: there is already a row “{text}”.", **v
    ),
    TableProblem.ROW_LENGTH: lambda v: say(
        "I cannot match “{line}” to the puzzle's {order} columns. Give every row all its cells, "
        "with ? for a blank, and start either every row with its name or none.",
        **v,
    ),
    TableProblem.UNCLEAR_LAYOUT: lambda v: say(
        "I cannot tell which cell is which. Give each of the {order} rows once, on a line of its "
        "own, with ? for a blank.",
        **v,
    ),
    TableProblem.NOT_AN_EQUATION: lambda v: say(
        "“{line}” is not an equation such as {example}.", example=literal("a*b = c"), **v
    ),
    TableProblem.UNKNOWN_FACTOR: lambda v: say(
        "In “{line}”, “{text}” is not one of the elements ({elements}) or a product of them.", **v
    ),
    TableProblem.UNCLEAR_FACTORS: lambda v: say(
        "In “{line}”, “{text}” can be split into elements in more than one way. "
        "Put {star} between them.",
        star=literal("*"),
        **v,
    ),
    TableProblem.EQUATIONS_TOO_LONG: lambda v: say(
        "The equations are too long for me to follow. I stopped at “{line}”.", **v
    ),
    TableProblem.NOT_UNDERSTOOD: lambda v: say("I do not understand “{line}”.", **v),
    TableProblem.UNREAD: lambda v: say(
        "I do not understand {lines}, which could change the answer.", **v
    ),
    TableProblem.OTHER_ORDER: lambda v: say(
        "“{line}” makes the order {said}, but the elements given make it {order}.", **v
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
    TableProblem.INFINITE: lambda v: say("{name} is infinite, so it has no table.", **v),
    TableProblem.PROBABLY_INFINITE: lambda v: say(
        "I could not finish listing the elements of {name}. It is most likely infinite, "
        "or far larger than the {most} elements that I can take. Is a relation missing?",
        most=number(MAX_ORDER),
        **v,
    ),
    TableProblem.NO_SUCH_ORDER: lambda v: say(
        "No dihedral group has order {order}: the order is twice the number of sides.", **v
    ),
    TableProblem.UNCLEAR_DIHEDRAL: lambda v: say(
        "GAP and Sage mean different groups by DihedralGroup({large}). "
        "Write D{small} for the one of order {large}, or D{large} for the one twice as large.",
        **v,
    ),
    TableProblem.SEVERAL_GROUPS: lambda v: say(
        "More than one group is called {name}. Give generators and relations instead.", **v
    ),
    TableProblem.NOT_A_WORD: lambda v: say(
        "In “{line}”, “{text}” is not a product of the generators ({elements}).", **v
    ),
    TableProblem.TOO_MANY_GENERATORS: lambda v: say("I can take at most {most} generators.", **v),
    TableProblem.SAME_ELEMENT: lambda v: say(
        "Under this operation, “{one}” and “{other}” are the same element. List it once.", **v
    ),
    TableProblem.CANNOT_CALCULATE: lambda v: say(
        "I cannot work out “{text}” exactly. Use smaller whole numbers, or type the table.", **v
    ),
    TableProblem.NO_COMPLETION: lambda _: say("It is not a group, and no group completes it."),
    TableProblem.SEVERAL_COMPLETIONS: lambda _: say(
        "It has more than one completion. Fill in more cells."
    ),
    TableProblem.UNDECIDED: lambda _: say(
        "Time ran out before I could complete it. Fill in more cells."
    ),
    TableProblem.BELIES_TITLE: lambda _: say("It is not the group that its title names."),
    TableProblem.NO_PAPERS: lambda _: say("There are no files in that to mark."),
    TableProblem.TOO_MANY_PAPERS: lambda _: say(
        "That is more than {most} tables, the most I mark at once.", most=MOST_TABLES
    ),
    TableProblem.PAPERS_TOO_LARGE: lambda _: say(
        "Those files come to more than {most} MB, the most I mark at once.",
        most=MOST_BYTES // 2**20,
    ),
    TableProblem.DAMAGED_ZIP: lambda v: say("{name} is damaged. Zip the files again.", **v),
    TableProblem.LOCKED_ZIP: lambda v: say(
        "{name} has a password. Zip the files again without one.", **v
    ),
    TableProblem.ODD_COMPRESSION: lambda v: say(
        "{name} is compressed in an unusual way. Zip the files again with Deflate.", **v
    ),
}
