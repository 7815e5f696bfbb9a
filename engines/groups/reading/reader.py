"""Read a table, or the description of a group, in any of the forms that people post."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from time import thread_time
from typing import Final

from engines.groups.errors import BadTable, TableProblem, check_lines, check_size
from engines.groups.reading.bracketed import bracketed_table, json_table
from engines.groups.reading.cleaning import cleaned, is_rule, without_console
from engines.groups.reading.delimited import MOST_TITLE_LINES, find_block, sheets, split_at
from engines.groups.reading.descriptions import described, listed, without_grid
from engines.groups.reading.drafts import TABLE_HERE, RawGrid, TableDraft
from engines.groups.reading.element_lists import Declaration, declaration
from engines.groups.reading.html_tables import html_table, wiki_table, without_html
from engines.groups.reading.latex import latex_table, with_matrices_inline
from engines.groups.reading.layout import read_grid, square_of_numbers
from engines.groups.reading.line_breaks import one_cell_a_line, with_rows_unfolded
from engines.groups.reading.sentences import is_statement, with_questions_joined, without_filler
from engines.groups.reading.statements import with_statements
from engines.groups.sheets import Cutout, cut_out
from engines.groups.table import BLANK, Assumption, GroupTable, Reach, Unread, freeze, noted
from engines.groups.time_limit import OutOfTime, TimeLimit

SECONDS: Final = 5.0
"""Several times what the largest table needs, even when it comes as 16,384 equations."""
_MARKED_UP: Final = (json_table, html_table, wiki_table, latex_table, bracketed_table)


def read(text: str, *, marking: bool = False) -> GroupTable:
    """Raises `BadTable`. Whatever had to be assumed is in the table's notes.

    Lines that were not understood are in its `unread`, so check its verdict with `require_settled`.
    A cell that is not one of the elements is refused as a typo, unless the table is full and all
    numbers. For `marking`, any such cell in a named row goes in the table's `outside`, and only a
    title can add to a grid.
    """
    check_size(len(text))
    text = cleaned(without_html(text))
    check_lines(text.count("\n") + 1)
    text, commands = without_console(text)
    # Processor time is counted, so that a busy machine does not make a good table unreadable.
    reader = _TableReader(marking, TimeLimit(SECONDS, thread_time))
    try:
        draft = reader.draft(with_matrices_inline(text))
    except OutOfTime:
        raise BadTable(TableProblem.TOO_SLOW) from None
    draft.notes += [noted(Assumption.SKIPPED_LINE, line=command) for command in commands]
    return draft.table()


class _TableReader:
    def __init__(self, marking: bool, limit: TimeLimit) -> None:
        self._marking, self._limit = marking, limit

    def draft(self, text: str) -> TableDraft:
        text = re.sub(r"([<⟨][\w, ]{1,99});", r"\1|", text)  # It ends no row and no sentence.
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
                return self._from_declaration(lines, place, declared)
        if cutout := next(filter(None, map(cut_out, sheets(lines, self._limit))), None):
            return self._from_cutout(cutout, lines)
        if found := self._find_grid(lines, None):
            return self._from_grid(found, None)
        return self._finish(*without_grid(lines))

    def _from_cutout(self, cutout: Cutout, lines: list[str]) -> TableDraft:
        draft = read_grid(RawGrid(cutout.rows), None, closed=not self._marking)
        above, below = cutout.around(lines)
        # A margin can settle blanks, but it cannot change a full table or a student's marks.
        is_open = not self._marking and any(BLANK in row for row in draft.cells)
        for margin in cutout.margins:
            if not is_open:
                draft.notes.append(noted(Assumption.SKIPPED_LINE, line=str(margin)))
            elif sentences := margin.sentences():
                below += [TABLE_HERE, *sentences]
            else:
                draft.unread.append(Unread(str(margin)))
        return self._finish(draft, [*above, TABLE_HERE, *below])

    def _from_declaration(self, lines: list[str], place: int, declared: Declaration) -> TableDraft:
        title, rest = lines[:place], lines[place + 1 :]
        if found := self._find_grid(title + rest, declared.elements):
            prose = _in_order(lines, {lines[place], *found.prose})
            return self._from_grid(replace(found, prose=prose), declared)
        if not declared.elements:
            raise BadTable(TableProblem.NO_TABLE)
        draft, equations = listed(declared.elements, [*filter(None, [declared.after]), *rest])
        if draft.name:
            lines = [*title, *filter(without_filler, [declared.before]), *equations]
        return self._finish(draft, lines)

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
        return found and replace(found, prose=_in_order(lines, {*found.prose, *statements}))

    def _from_grid(self, found: RawGrid, declared: Declaration | None) -> TableDraft:
        cutout = None if found.is_bracketed else cut_out(found.rows)
        if cutout and (cutout.margins or len(cutout.rows) < len(found.rows)):
            return self._from_cutout(cutout, [*map(" ".join, found.rows), *found.prose])
        draft = read_grid(found, declared.elements if declared else None, closed=not self._marking)
        return self._finish(draft, found.prose)

    def _finish(self, draft: TableDraft, lines: Sequence[str]) -> TableDraft:
        draft.bare_cells = freeze(draft.cells)
        lines = [line for line, _ in groupby(lines)]
        draft = with_statements(draft, lines, self._limit, marking=self._marking)
        if draft.name or any(note.kind is Assumption.NOT_GENERATORS for note in draft.notes):
            # One more relation, or another operation, would define a different group.
            draft.unread = [one._replace(reach=Reach.TABLE) for one in draft.unread]
        return draft


def _in_order(lines: list[str], prose: set[str]) -> list[str]:
    return [line if line in prose else TABLE_HERE for line in lines]
