"""Handles each line that is not a row: applies it, skips it with a note, or refuses it."""

import re
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.labels import canonical
from engines.groups.notes import Assumption, noted
from engines.groups.reading.drafts import TableDraft
from engines.groups.reading.element_lists import Declaration, declaration
from engines.groups.reading.equations import Equations
from engines.groups.reading.properties import Properties
from engines.groups.reading.sentences import (
    LONGEST_PROSE,
    QUANTIFIER,
    Clause,
    clauses,
    is_statement,
)
from engines.groups.reading.titles import Titles
from engines.groups.reading.vocabulary import HEADING, looks_like_maths, without_filler
from engines.groups.time_limit import TimeLimit

_MOST_SENTENCES: Final = 300
_REMARK: Final = re.compile(r"[A-Za-z]{3} [a-z]{2,} [a-z]|[A-Za-z]{4}!|(?i:thank|please|help)")
"""Matches chat: three words in a row, or thanks. Other lines among equations are typos."""
_FORM_FIELD: Final = re.compile(
    r"(?i)(?:\w+ )?(?:name|student|date|score|marks?|course|class|section) ?[=:\t]|https?:"
    r"|(?:\w+ )?(?:id|number|no\.)\W+\w*\d{3}"
)
_VERB: Final = re.compile(r" (?:is|isn't|are|has|have|equals?|gives?|must|can|cannot|does|times)\b")
_RESULT: Final = re.compile(r" (?:is|be|equals?|gives?|get|makes?) (\S+)$")


class Statements:
    def __init__(self, draft: TableDraft, limit: TimeLimit) -> None:
        self._draft, self._limit = draft, limit
        self._equations = Equations(draft)
        self._properties, self._titles = Properties(self._equations), Titles(draft)
        self._sentences = 0
        self._titles.add_corner()

    def add(self, line: str, *, among_equations: bool = False) -> None:
        self._limit.check()
        is_field = _FORM_FIELD.match(line) and not is_statement(line)
        if declared := declaration(line):
            if among_equations and not self._has_the_elements(declared):
                raise BadTable(TableProblem.NOT_UNDERSTOOD, line=line)
            self.add_declaration(declared)
        elif is_field or not self._add_clauses(line, among_equations):
            self._skip(line)

    def add_declaration(self, declared: Declaration) -> None:
        if not self._has_the_elements(declared):
            self._draft.notes.append(noted(Assumption.HEADER_OVER_LIST))
        after = re.sub(r"^(?:is|are) ", "", declared.after)
        parts = [declared.before, after]
        if any(clause.is_asked for clause in clauses(declared.before)):
            # In "Show that {1, 3} is cyclic under…", the operation is given and the rest is asked.
            # In "Find all a in {e, a} with a² = e", the "with" is asked too.
            is_sought = re.search(r"\b(?:in|of|from|all|an?|which|there)$", declared.before)
            tells = "under|given" if is_sought else "under|given|with|where|if"
            told = re.search(rf"\b(?:{tells})\b|(?<=[.?] )|$", after)
            start = told.start() if told else 0
            parts = [f"{declared.before} {after[:start]}", after[start:]]
        for part in parts:
            if not self._add_clauses(part, among_equations=False) and without_filler(part):
                self._skip(part)

    def finish(self) -> None:
        self._titles.finish()

    def _has_the_elements(self, declared: Declaration) -> bool:
        return set(map(canonical, declared.elements)) == set(self._draft.alphabet.labels)

    def _add_clauses(self, line: str, among_equations: bool) -> bool:
        """Return whether any clause was applied. If so, each skipped clause gets a note."""
        idle, counted = [], False
        for clause in dict.fromkeys(clauses(line)):
            self._limit.check()
            if self._add_clause(clause, among_equations):
                counted = True
            else:
                idle.append(clause.text)
        for text in idle if counted else []:
            if without_filler(HEADING.sub("", text)):
                self._skip(text)
        return counted

    def _add_clause(self, clause: Clause, among_equations: bool) -> bool:
        text = clause.text
        is_equation = "=" in text or "≠" in text
        is_plain = is_equation and not clause.is_asked and self._is_plain_equation(text)
        self._sentences += not is_plain
        if self._sentences > _MOST_SENTENCES:
            raise BadTable(TableProblem.TOO_MUCH_PROSE, most=_MOST_SENTENCES)
        if len(text) > LONGEST_PROSE and not is_equation:
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=text)
        if clause.is_asked:
            asked = re.sub(r"(?i)^(?:show|prove|verify|check|decide)(?: whether| if)?", "", text)
            return not is_equation and self._titles.add(asked.rstrip("?"), binding=False)
        if _FORM_FIELD.match(text):
            return False
        if not is_plain:
            if len(text) <= LONGEST_PROSE and (
                self._properties.add(text) or self._titles.add(text)
            ):
                return True
            if not is_equation:
                self._check_is_chat(text, among_equations)
                return False
        self._equations.add(text)
        return True

    def _is_plain_equation(self, text: str) -> bool:
        left = re.split("[=≠]", text, maxsplit=1)[0]
        if left.strip() in ("G", "n"):
            return False
        return bool(QUANTIFIER.search(text) or self._equations.word(left))

    def _check_is_chat(self, text: str, among_equations: bool) -> None:
        rest = HEADING.sub("", text)
        if not without_filler(rest) and not (among_equations and len(rest) == 1):
            return
        if looks_like_maths(text) and (not among_equations or re.search("[a-z]{4}", text)):
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=text)
        if among_equations and not _REMARK.search(text):
            raise BadTable(TableProblem.NOT_AN_EQUATION, line=text)
        if self._is_about_elements(rest):
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=text)

    def _is_about_elements(self, text: str) -> bool:
        """Whether it is a stray row, a mistyped equation, or a sentence about an element."""
        subject, *predicate = _VERB.split(text, maxsplit=1)
        if predicate and subject not in ("I", "G") and self._equations.word(subject):
            return True
        if (result := _RESULT.search(text)) and result[1] in self._draft.alphabet.labels:
            return True
        names = re.findall(r"[^\W_]+", text)
        known = sum(
            self._equations.word(name.lower() if len(name) > 1 else name) is not None
            for name in names
        )
        return known > 1 and 3 * known > 2 * len(names)

    def _skip(self, line: str) -> None:
        if text := line.strip(' \t,;|"'):
            self._draft.notes.append(noted(Assumption.SKIPPED_LINE, line=text))
