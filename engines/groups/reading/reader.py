"""Read a table, or the description of a group, in any of the forms that people post."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from time import thread_time
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_lines, check_size
from engines.groups.notes import Assumption, noted
from engines.groups.reading.bracketed import bracketed_table, json_table
from engines.groups.reading.consoles import without_console
from engines.groups.reading.delimited import MOST_TITLE_LINES, find_block, sheets, split_at
from engines.groups.reading.descriptions import bare_list, described, listed
from engines.groups.reading.drafts import RawGrid, TableDraft
from engines.groups.reading.element_lists import Declaration, declaration, elements_in
from engines.groups.reading.html_tables import html_table, wiki_table, without_html
from engines.groups.reading.latex import latex_table, with_matrices_inline
from engines.groups.reading.layout import read_grid
from engines.groups.reading.lines import cleaned, is_rule, one_cell_a_line
from engines.groups.reading.numbered import square_of_numbers
from engines.groups.reading.one_line import with_rows_unfolded
from engines.groups.reading.sentences import is_statement, with_questions_joined
from engines.groups.reading.statements import Statements
from engines.groups.reading.vocabulary import without_filler
from engines.groups.sheets import Cutout, cut_out
from engines.groups.table import BLANK, GroupTable
from engines.groups.time_limit import OutOfTime, TimeLimit

SECONDS: Final = 5.0
"""Several times what the largest table needs, even when it comes as 16,384 equations."""
_MARKED_UP: Final = (json_table, html_table, wiki_table, latex_table, bracketed_table)


def read(text: str, *, closed: bool = True, seconds: float = SECONDS) -> GroupTable:
    """Raises `BadTable`. Whatever had to be assumed is in the table's notes.

    A cell that is not one of the elements is refused as a typo, unless the table is full and all
    numbers. With `closed=False`, any such cell in a named row goes in the table's `outside`.
    """
    check_size(len(text))
    text = cleaned(without_html(text))
    check_lines(text.count("\n") + 1)
    text, commands = without_console(text)
    # Processor time is counted, so that a busy machine does not make a good table unreadable.
    reader = _TableReader(closed, TimeLimit(seconds, thread_time))
    try:
        draft = reader.draft(with_matrices_inline(text))
    except OutOfTime:
        raise BadTable(TableProblem.TOO_SLOW) from None
    draft.notes += [noted(Assumption.SKIPPED_LINE, line=command) for command in commands]
    return draft.table()


class _TableReader:
    def __init__(self, closed: bool, limit: TimeLimit) -> None:
        self._closed, self._limit = closed, limit

    def draft(self, text: str) -> TableDraft:
        text = "\n".join(with_questions_joined(text.split("\n")))
        if description := described(text):
            return self._finish(*description)
        for form in _MARKED_UP:
            self._limit.check()
            if found := form(text):
                # A program that prints a table without headers may have printed the elements first.
                lists = map(declaration, found.prose[: MOST_TITLE_LINES * found.is_bracketed])
                return self._from_grid(found, next(filter(None, lists), None))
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

    def _from_lines(self, lines: list[str]) -> TableDraft:
        for place, line in enumerate(lines[:MOST_TITLE_LINES]):
            # A set that also appears on an earlier line is a label at the start of its row.
            is_label = any(line.strip() in earlier for earlier in lines[:place])
            if not is_label and (declared := declaration(line)):
                return self._from_declaration(lines[:place], declared, lines[place + 1 :])
        if cutout := next(filter(None, map(cut_out, sheets(lines, self._limit))), None):
            return self._from_cutout(cutout, lines)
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
            raise BadTable(TableProblem.NO_TABLE)
        draft, equations = bare_list(lines[place], elements_in(lines[place]), rest)
        return self._finish(draft, title, equations)

    def _from_cutout(self, cutout: Cutout, lines: list[str]) -> TableDraft:
        draft = read_grid(RawGrid(cutout.rows), None, closed=self._closed)
        prose = cutout.around(lines)
        # A margin can settle blanks, but it cannot change a full table or a student's marks.
        if self._closed and any(BLANK in row for row in draft.cells):
            prose += [line for margin in cutout.margins for line in margin.sentences()]
        else:
            draft.notes += [noted(Assumption.SKIPPED_LINE, line=str(m)) for m in cutout.margins]
        return self._finish(draft, prose)

    def _from_declaration(
        self, title: list[str], declared: Declaration, rest: list[str]
    ) -> TableDraft:
        if found := self._find_grid(title + rest, declared.elements):
            return self._from_grid(found, declared)
        if not declared.elements:
            raise BadTable(TableProblem.NO_TABLE)
        after = [declared.after] if declared.after else []
        draft, equations = listed(declared.elements, after + rest)
        if draft.name:
            return self._finish(
                draft, [*title, *filter(without_filler, [declared.before])], equations
            )
        return self._finish(draft, title, rest, declared)

    def _find_grid(self, lines: list[str], elements: list[str] | None) -> RawGrid | None:
        # A row that starts with = shows that labels such as =1+1 are in use.
        has_odd_labels = any(re.match(r"[\s|\"']*+[=≠≅≇]", line) for line in lines)
        statements = (
            {} if has_odd_labels else dict.fromkeys(filter(is_statement, dict.fromkeys(lines)))
        )
        others = [line for line in lines if line not in statements]
        self._limit.check()
        found = None if elements else square_of_numbers(others)
        found = found or find_block(others, self._limit, insist=not (elements or statements))
        if found is None and elements and len(others) == len(elements) > 1:
            rows = [
                split_at(r" ?[,;|\t] ?| ", re.sub(" +", " ", line.strip(" "))) for line in others
            ]
            found = RawGrid(rows) if all(len(row) == len(elements) for row in rows) else None
        return found and replace(found, prose=[*found.prose, *statements])

    def _from_grid(self, found: RawGrid, declared: Declaration | None) -> TableDraft:
        cutout = None if found.is_bracketed else cut_out(found.rows)
        if cutout and (cutout.margins or len(cutout.rows) < len(found.rows)):
            return self._from_cutout(cutout, [*map(" ".join, found.rows), *found.prose])
        draft = read_grid(found, declared.elements if declared else None, closed=self._closed)
        prose = [line for line in found.prose if not declared or declaration(line) != declared]
        return self._finish(draft, prose, (), declared)

    def _finish(
        self,
        draft: TableDraft,
        prose: Sequence[str],
        equations: Sequence[str] = (),
        declared: Declaration | None = None,
    ) -> TableDraft:
        if prose or equations or declared or draft.corner:
            statements = Statements(draft, self._limit)
            if declared:
                statements.add_declaration(declared)
            for line in dict.fromkeys(prose):
                statements.add(line)
            for line in dict.fromkeys(equations):
                statements.add(line, among_equations=True)
            statements.finish()
        return draft
