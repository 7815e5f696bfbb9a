"""Read a table, or the description of a group, in any of the forms that people post."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Final

from engines.groups.reading.bracketed import bracketed_table
from engines.groups.reading.budget import Budget
from engines.groups.reading.consoles import without_console
from engines.groups.reading.delimited import MOST_TITLE_LINES, find_block, split_at
from engines.groups.reading.descriptions import bare_list, described, listed
from engines.groups.reading.element_lists import Declaration, declaration, elements_in
from engines.groups.reading.errors import Problem, Unreadable, check_lines, check_size
from engines.groups.reading.found import Found
from engines.groups.reading.html_tables import html_table
from engines.groups.reading.json_tables import json_table
from engines.groups.reading.latex import latex_table, with_matrices_inline
from engines.groups.reading.layout import read_grid
from engines.groups.reading.lines import cleaned, is_rule, one_cell_a_line
from engines.groups.reading.notes import Assumption, noted
from engines.groups.reading.numbered import square_of_numbers
from engines.groups.reading.one_line import with_rows_unfolded
from engines.groups.reading.sentences import is_statement, with_questions_joined
from engines.groups.reading.sheet import Sheet
from engines.groups.reading.statements import Statements
from engines.groups.reading.vocabulary import without_filler
from engines.groups.reading.wiki_tables import wiki_table
from engines.groups.table import Table
from engines.text import NotText, decode

SECONDS: Final = 5.0
"""Several times what the largest table needs, even when it comes as 16,384 equations."""
_MARKED_UP: Final = (json_table, html_table, wiki_table, latex_table, bracketed_table)


def text_of(data: bytes) -> str:
    """The text of an attached or named file."""
    check_size(len(data))
    try:
        return decode(data)
    except NotText as error:
        raise Unreadable(Problem.NOT_TEXT) from error


def read(text: str, *, closed: bool = True, seconds: float = SECONDS) -> Table:
    """Raises `Unreadable`. Whatever had to be assumed is in the table's notes.

    A cell that is none of the elements is refused as a slip, unless the table is full and all of
    it is numbers. Without `closed`, any such cell under a header goes in the table's `outside`.
    """
    check_size(len(text))
    text = cleaned(text)
    check_lines(text.count("\n") + 1)
    text, commands = without_console(text)
    sheet = _Reader(closed, Budget(seconds)).sheet(with_matrices_inline(text))
    sheet.notes += [noted(Assumption.SKIPPED_LINE, line=command) for command in commands]
    return sheet.table()


class _Reader:
    def __init__(self, closed: bool, budget: Budget) -> None:
        self._closed, self._budget = closed, budget

    def sheet(self, text: str) -> Sheet:
        text = "\n".join(with_questions_joined(text.split("\n")))
        if description := described(text):
            return self._finish(*description)
        for form in _MARKED_UP:
            self._budget.check()
            if found := form(text):
                return self._from_grid(found, _list_among(found) if found.is_bracketed else None)
        lines = with_questions_joined(with_rows_unfolded(text.split("\n")))
        check_lines(len(lines))
        # A lone semicolon ends a row, as in MATLAB.
        lines = [
            re.sub("; ?$", "", line.rstrip(" ")) if " " in line and line.count(";") == 1 else line
            for line in lines
        ]
        if found := one_cell_a_line(lines):
            return self._from_grid(found, None)
        return self._from_lines([line for line in lines if line.strip(" ") and not is_rule(line)])

    def _from_lines(self, lines: list[str]) -> Sheet:
        for place, line in enumerate(lines[:MOST_TITLE_LINES]):
            # A set that an earlier line has too is one of the labels, starting its row.
            is_label = any(line.strip() in earlier for earlier in lines[:place])
            if not is_label and (declared := declaration(line)):
                return self._from_declaration(lines[:place], declared, lines[place + 1 :])
        if found := self._find_grid(lines, None):
            return self._from_grid(found, None)
        # The list is the first line that an equation follows, or else the last.
        statements = set(filter(is_statement, set(lines)))
        is_told = [line in statements for line in lines]
        place = next(
            (n for n, pair in enumerate(pairwise(is_told)) if pair == (False, True)), len(lines) - 1
        )
        title, rest = lines[:place], lines[place + 1 :]
        if not lines or is_told[place] or (title and not rest and not all(is_told[:place])):
            raise Unreadable(Problem.NO_TABLE)
        sheet, equations = bare_list(lines[place], elements_in(lines[place]), rest)
        return self._finish(sheet, title, equations)

    def _from_declaration(self, title: list[str], declared: Declaration, rest: list[str]) -> Sheet:
        if found := self._find_grid(title + rest, declared.elements):
            return self._from_grid(found, declared)
        if not declared.elements:
            raise Unreadable(Problem.NO_TABLE)
        after = [declared.after] if declared.after else []
        sheet, equations = listed(declared.elements, after + rest)
        if sheet.name:
            return self._finish(
                sheet, [*title, *filter(without_filler, [declared.before])], equations
            )
        return self._finish(sheet, title, rest, declared)

    def _find_grid(self, lines: list[str], elements: list[str] | None) -> Found | None:
        # A row that starts with = shows that labels such as =1+1 are in use.
        has_odd_labels = any(re.match(r"[\s|\"']*+[=≠≅≇]", line) for line in lines)
        statements = (
            {} if has_odd_labels else dict.fromkeys(filter(is_statement, dict.fromkeys(lines)))
        )
        others = [line for line in lines if line not in statements]
        self._budget.check()
        found = None if elements else square_of_numbers(others)
        found = found or find_block(others, self._budget, insist=not (elements or statements))
        if found is None and elements and len(others) == len(elements) > 1:
            rows = [
                split_at(r" ?[,;|\t] ?| ", re.sub(" +", " ", line.strip(" "))) for line in others
            ]
            found = Found(rows) if all(len(row) == len(elements) for row in rows) else None
        return found and replace(found, asides=[*found.asides, *statements])

    def _from_grid(self, found: Found, declared: Declaration | None) -> Sheet:
        sheet = read_grid(found, declared.elements if declared else None, closed=self._closed)
        asides = [line for line in found.asides if not declared or declaration(line) != declared]
        return self._finish(sheet, asides, (), declared)

    def _finish(
        self,
        sheet: Sheet,
        asides: Sequence[str],
        equations: Sequence[str] = (),
        declared: Declaration | None = None,
    ) -> Sheet:
        if asides or equations or declared or sheet.corner:
            statements = Statements(sheet, self._budget)
            if declared:
                statements.add_declaration(declared)
            for line in dict.fromkeys(asides):
                statements.add(line)
            for line in dict.fromkeys(equations):
                statements.add(line, among_equations=True)
            statements.finish()
        return sheet


def _list_among(found: Found) -> Declaration | None:
    """A program that prints a table without headers may have printed the elements just before."""
    return next(filter(None, map(declaration, found.asides[:MOST_TITLE_LINES])), None)
