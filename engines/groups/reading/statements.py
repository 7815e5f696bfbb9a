"""Handles the lines that are not rows. A sentence is applied whole, or else it is left unread."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical, is_blank, loosely
from engines.groups.reading.drafts import TABLE_HERE, TableDraft
from engines.groups.reading.element_lists import declaration
from engines.groups.reading.equations import Equations
from engines.groups.reading.properties import Properties
from engines.groups.reading.sentences import (
    HEADING,
    LONGEST_PROSE,
    QUANTIFIER,
    Clause,
    clauses,
    says_nothing,
    without_filler,
)
from engines.groups.reading.titles import Titles
from engines.groups.sheets import is_row
from engines.groups.table import Assumption, Reach, Unread, noted
from engines.groups.time_limit import TimeLimit

_MOST_SENTENCES: Final = 300
_REFUSED: Final = (TableProblem.OTHER_ORDER, TableProblem.EQUATIONS_TOO_LONG)
"""A sentence with one of these problems was understood, so skipping it is not offered."""


def with_statements(
    draft: TableDraft, lines: Sequence[str], limit: TimeLimit, *, marking: bool
) -> TableDraft:
    """A sentence can fail when half of it is applied, so a failure starts again without it."""
    failed: dict[str, BadTable] = {}
    while True:
        known, attempt = len(failed), deepcopy(draft)
        _Statements(attempt, failed, limit, marking).add_all(lines)
        if len(failed) == known:
            return attempt


class _Statements:
    def __init__(
        self, draft: TableDraft, failed: dict[str, BadTable], limit: TimeLimit, marking: bool
    ) -> None:
        self._draft, self._failed, self._limit, self._marking = draft, failed, limit, marking
        self._equations = Equations(draft)
        self._properties, self._titles = Properties(self._equations), Titles(draft)
        self._sentence_of: dict[str, str] = {}
        self._sentences = 0

    def add_all(self, lines: Sequence[str]) -> None:
        corner = self._draft.corner
        if corner in self._failed or not self._titles.add_corner():
            self._leave(corner, Reach.ITSELF)
        is_below_unread = False
        for line in filter(None, (line.strip(" \t,;") for line in lines)):
            known = len(self._draft.unread)
            is_used = line != TABLE_HERE and self._add_line(line)
            has_unread = len(self._draft.unread) > known
            if is_used and (has_unread or is_below_unread):
                # The unread words may ask about the used ones, or deny them.
                last = self._draft.unread.pop()
                self._draft.unread.append(last._replace(reach=max(last.reach, Reach.STATEMENTS)))
            is_below_unread = has_unread
        for source in self._titles.finish():
            sentence = self._sentence_of.get(source, source)
            self._failed[sentence] = BadTable(TableProblem.NOT_UNDERSTOOD, line=sentence)

    def _add_line(self, line: str) -> bool:
        """Return whether any of the line was used."""
        self._limit.check()
        draft, parts = self._draft, [line]
        if draft.has_grid and self._is_extra_row(line):
            self._leave(line, Reach.TABLE)
            return False
        if declared := declaration(line):
            if set(map(canonical, declared.elements)) != set(draft.alphabet.labels):
                self._leave(line, Reach.ITSELF if draft.has_grid else Reach.TABLE)
                return False
            parts = declared.sentences()
        sentences: dict[str, dict[Clause, None]] = {}
        for clause in (clause for part in parts for clause in clauses(part)):
            sentences.setdefault(clause.sentence, {})[clause] = None
        idle = [text for one, said in sentences.items() for text in self._add(one, list(said))]
        unread = [sentence for sentence in sentences if sentence in self._failed]
        is_used = len(idle) < sum(len(sentences[one]) for one in sentences.keys() - unread)
        for sentence in unread if is_used else unread[:1]:
            reach = Reach.TABLE if any(map(self._is_like_a_row, unread)) else Reach.ITSELF
            self._leave(sentence if is_used else line, reach, self._failed[sentence])
        if is_used or declared:
            idle = [text for text in idle if without_filler(HEADING.sub("", text))]
        else:
            idle = [] if unread else [line]
        draft.notes += [noted(Assumption.SKIPPED_LINE, line=text) for text in idle]
        return is_used or bool(declared and unread and not draft.has_grid)

    def _add(self, sentence: str, said: list[Clause]) -> list[str]:
        """Apply a sentence, and return its clauses that tell nothing, such as questions."""
        if sentence in self._failed:
            return []
        self._sentence_of |= dict.fromkeys((clause.text for clause in said), sentence)
        try:
            idle = [clause.text for clause in said if not self._add_clause(clause)]
            if len(idle) < len(said) or not self._is_like_a_row(sentence):
                return idle
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=sentence)
        except BadTable as error:
            is_refused = error.kind in _REFUSED and not self._marking
            if is_refused or self._sentences > _MOST_SENTENCES:
                raise
            self._failed[sentence] = error
            return []

    def _add_clause(self, clause: Clause) -> bool:
        self._limit.check()
        text = clause.text
        is_equation = "=" in text or "≠" in text
        is_plain = is_equation and not clause.is_asked and self._is_plain_equation(text)
        self._sentences += not is_plain or len(self._failed) > _MOST_SENTENCES
        if self._sentences > _MOST_SENTENCES:
            raise BadTable(TableProblem.TOO_MUCH_PROSE, most=_MOST_SENTENCES)
        if clause.is_asked and (is_equation or len(text) <= LONGEST_PROSE):
            asked = re.sub(r"(?i)^(?:show|prove|verify|check|decide)(?: whether| if)?", "", text)
            return not is_equation and self._titles.add(asked.rstrip("?"), binding=False)
        is_short = not is_plain and len(text) <= LONGEST_PROSE
        if self._marking and self._draft.has_grid:
            # A student's working must not fill in a cell that they left blank.
            return is_short and self._titles.add(text)
        if is_short and (self._properties.add(text) or self._titles.add(text)):
            return True
        if is_short and text not in self._draft.alphabet.labels and says_nothing(clause):
            return False
        self._equations.add(text)
        return True

    def _is_plain_equation(self, text: str) -> bool:
        left = re.split("[=≠]", text, maxsplit=1)[0]
        is_about_group = left.strip() in ("G", "n")
        return not is_about_group and bool(QUANTIFIER.search(text) or self._equations.word(left))

    def _is_like_a_row(self, line: str) -> bool:
        labels = set(map(loosely, self._draft.alphabet.labels))
        cells = _cells(line)
        return is_row(cells, labels) and sum(loosely(cell) in labels for cell in cells) > 1

    def _is_extra_row(self, line: str) -> bool:
        """Whether it is the row of an element that the header lacks, as if a column was cut off."""
        labels, cells = self._draft.alphabet.labels, _cells(line)
        filled = {cell for cell in cells if not is_blank(cell)}
        is_shaped = len(cells) == len(labels) + 1 > 2 or cells[:1] == cells[1:2] != []
        return is_shaped and filled.difference(labels) == {cells[0]}

    def _leave(self, line: str, reach: Reach, why: BadTable | None = None) -> None:
        reason = why if why and why.kind is not TableProblem.NOT_UNDERSTOOD else None
        self._draft.unread.append(Unread(line.strip('"| '), reach, reason))


def _cells(line: str) -> list[str]:
    return re.findall(r"[^\s,;|&]+", line[:LONGEST_PROSE])
