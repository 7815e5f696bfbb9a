"""Reads what is said of the whole group: "Table of U(10)", "non-abelian of order 8", "under +₄"."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import factorise
from engines.groups.group import is_group
from engines.groups.labels import canonical, without_class_marks
from engines.groups.named import families
from engines.groups.named.operations import Kind, Operation, operation
from engines.groups.named.permutations import permutation
from engines.groups.named.sets import under
from engines.groups.reading.definitions import defined
from engines.groups.reading.drafts import TableDraft
from engines.groups.reading.presentations import IDENTITY_NAMES
from engines.groups.reading.sentences import HEADING, with_numerals, without_filler
from engines.groups.table import (
    BLANK,
    Assumption,
    Condition,
    ConditionKind,
    Grid,
    GroupTable,
    Outside,
    Relation,
    TitleClaim,
    blanks,
    freeze,
    noted,
    products,
)

_MOST_CLAIMS: Final = 4
_ORDER: Final = re.compile(
    r"(?i)(?:\b(?:order(?: of (?:[A-Z]|the group))?|size)(?: is| ?[=:])?"
    r"|(?:^n|\|[A-Z]\||\bo\([A-Z]\)) ?=)"
    r" ?([0-9]{1,9})\b|\b([0-9]{1,9}) (?:distinct )?elements\b(?!.*\border\b)"
)
_ADJECTIVE: Final = re.compile(
    r"(?i)(\bnon[- ]?|(?:not|n't|neither|nor) (?:be )?(?:an? )?|\b)(abelian|commutative|cyclic)\b"
)
_UNDER: Final = re.compile(r"(?i)(?:^| )(?:under|with respect to) ")
_MAY_BE_A_NUMBERING: Final = re.compile(r"[AQaq] ?[0-9]+")
"""Q8 means the quaternions above a table of order 8, and question 8 above any other."""


class Titles:
    """Collects claims and applies them in `finish`, since later equations may still fill cells."""

    def __init__(self, draft: TableDraft) -> None:
        self._draft, self._order = draft, len(draft.cells)
        self._claims: list[tuple[str, Callable[[], bool]]] = []
        self._corner = operation(canonical(draft.corner))

    def add_corner(self) -> bool:
        """Return False if the corner has a figure or a word, such as "mod 8", that is unread."""
        corner, rule = self._draft.corner, self._corner
        if rule and rule.kind is Kind.ADD:
            self._draft.sign = "+"
        # A corner that makes no sense for these labels is only a sign for the operation.
        with suppress(BadTable):
            if rule and rule.modulus:
                self._add_operation(rule, corner)
            elif re.match("[A-Zℤ]", canonical(corner)):
                self._add_name(canonical(corner), corner, binding=True)
        says = re.search(r"\d|[^\W\d]{4}|[\u3040-\ud7af]", without_filler(canonical(corner)))
        return bool(self._claims) or not says or corner in self._draft.alphabet.spellings

    def add(self, clause: str, *, binding: bool = True) -> bool:
        """Apply the clause if all of it is understood, and return whether it was."""
        text = with_numerals(HEADING.sub("", clause))
        if self._add_subject(text, clause, binding=binding):
            return True
        rest = _ADJECTIVE.sub("", _ORDER.sub("", text))
        if not binding or rest == text:
            return False
        if without_filler(rest) and not self._add_subject(rest, clause, binding=True):
            return False
        for match in _ORDER.finditer(text):
            if (said := int(match[1] or match[2])) != self._order:
                raise BadTable(TableProblem.OTHER_ORDER, line=clause, said=said, order=self._order)
        for negation, adjective in _ADJECTIVE.findall(text):
            kind = (
                ConditionKind.HAS_ORDER if adjective.lower() == "cyclic" else ConditionKind.ABELIAN
            )
            condition = Condition(kind, clause, order=self._order, is_denied=bool(negation))
            self._draft.conditions.append(condition)
        return True

    def finish(self) -> list[str]:
        """Apply the claims, and return the source of each that does not suit the labels."""
        return [source for source, settle in self._claims if not settle()]

    def _add_subject(self, text: str, source: str, *, binding: bool) -> bool:
        if self._add_name(text, source, binding=binding):
            return True
        subject, *phrase = _UNDER.split(text, maxsplit=1)
        if phrase and without_filler(subject):
            return False
        words = re.sub(r"(?i) ?\btables?\b", "", phrase[0] if phrase else without_filler(text))
        if self._corner and re.fullmatch(r"(?i)\(?mod(?:ulo)? ?[0-9]+\)?", words):
            words = f"{self._corner.kind} {words}"
        rule = operation(words)
        if rule is None or not (phrase or rule.modulus or rule.formula):
            return False
        if self._add_operation(rule, source, binding=binding or bool(phrase)):
            return True
        # "Under multiplication" says nothing about e, a and b. It does about numbers and cycles.
        has_values = re.search(r"(?m)^-?[\d(\[{]", "\n".join(self._draft.alphabet.labels[1:]))
        is_only_a_name = rule.kind in (Kind.ADD, Kind.MULTIPLY, Kind.COMPOSE) and not rule.modulus
        return is_only_a_name and (words in list("*∘°·") or not has_values)

    def _add_operation(self, rule: Operation, source: str, *, binding: bool = True) -> bool:
        if table := under(self._draft.alphabet.labels, rule):
            notes = (noted(Assumption.OPERATION, operation=rule.symbol), *table.notes)
            self._wait(replace(table, notes=notes), source, by_labels=True, binding=binding)
        return table is not None

    def _add_name(self, text: str, source: str, *, binding: bool) -> bool:
        core = without_filler(text.replace("≇", " not ≅ ").replace("≠", " not "))
        is_denied = core.startswith("not ")
        named = self._named(without_filler(core[4:]) if is_denied else core)
        if named is None:
            return False
        if is_denied:
            if binding:
                condition = Condition(ConditionKind.ISOMORPHIC, source, group=named.cells)
                self._draft.conditions.append(replace(condition, is_denied=True))
            return binding and not named.outside
        if self._is_multiplied(source) and re.fullmatch("Z[₀-₉]+", named.name):
            with suppress(BadTable):
                if self._add_operation(
                    Operation(Kind.MULTIPLY, named.order), source, binding=binding
                ):
                    return True
        if "=" in source and set(self._draft.alphabet.labels) < set(named.labels):
            # In "G = Z6 and H = {0, 2, 4}", the name is not the list's.
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
        by_labels = not re.search("(?i)isomorphic|≅", text)
        self._wait(named, source, by_labels=by_labels, binding=binding)
        return True

    def _is_multiplied(self, source: str) -> bool:
        corner, labels = canonical(self._draft.corner), self._draft.alphabet.labels
        # An x may only mark the corner. It means times only if row 0 is all zeros.
        cells = products(freeze(self._draft.cells))
        is_times = corner == "x" and all(value == a for a, _, value in cells if labels[a] == "0")
        return is_times or corner in ("×", "⊗", "⊙") or "multiplication" in source.lower()

    def _named(self, text: str) -> GroupTable | None:
        is_numbering = _MAY_BE_A_NUMBERING.fullmatch(text)
        try:
            named = defined(text) if len(text) > 1 else None
        except BadTable as error:
            if is_numbering or error.kind is TableProblem.INFINITE:
                return None
            raise
        if named is None or named.order == self._order:
            return named
        if (
            re.fullmatch("D[₀-₉]+", named.name)
            and named.order == 2 * self._order
            and self._order % 2 == 0
        ):
            half = families.dihedral(self._order // 2)
            self._draft.notes.append(
                noted(Assumption.DIHEDRAL_BY_ORDER, typed=named.name, name=half.name)
            )
            return half
        return None if is_numbering else named

    def _wait(self, named: GroupTable, source: str, *, by_labels: bool, binding: bool) -> None:
        if len(self._claims) == _MOST_CLAIMS:
            raise BadTable(TableProblem.NOT_UNDERSTOOD, line=source)
        settle = partial(claim, self._draft, named, source, by_labels=by_labels, binding=binding)
        self._claims.append((source, settle))


def claim(
    draft: TableDraft, named: GroupTable, source: str, *, by_labels: bool, binding: bool
) -> bool:
    """Record that the draft should be `named`. Return False if the two cannot be compared.

    Blank cells get relations and stay blank, so that marking does not count them as answered. A
    claim that is only asked about is not `binding`, and puts no constraint on the blanks.
    """
    is_a_group = is_group(named.cells)
    meant = _in_layout(draft, named) if by_labels else None
    if is_a_group:
        meant = meant and _either_way_round(draft, meant)
        if draft.claim is None or (meant and meant.cells == draft.claim.cells):
            draft.claim = TitleClaim(named.name, named.cells, meant.cells if meant else None)
        elif binding:
            draft.conditions.append(Condition(ConditionKind.ISOMORPHIC, source, group=named.cells))
    elif meant is None:
        return False
    if meant and binding:
        _expect(draft, meant, is_reported=is_a_group)
    elif binding and named.order == len(draft.cells) and blanks(freeze(draft.cells)):
        draft.conditions.append(Condition(ConditionKind.ISOMORPHIC, source, group=named.cells))
    return True


def _agreement(draft: TableDraft, grid: Grid) -> int:
    """How many of the typed cells the grid has too."""
    return sum(grid[a][b] == value for a, b, value in products(freeze(draft.cells)))


def _expect(draft: TableDraft, meant: GroupTable, *, is_reported: bool) -> None:
    labels, cells = draft.alphabet.labels, draft.cells
    draft.sign, draft.literal = meant.sign, True
    draft.notes += meant.notes
    strays = {(a, b): value for a, b, value in meant.outside}
    for a, b, value in products(freeze(cells)):
        if (right := meant.cells[a][b]) != value:
            if not is_reported:
                draft.notes.append(
                    noted(
                        Assumption.NOT_THE_OPERATION,
                        name=meant.name,
                        row=labels[a],
                        column=labels[b],
                        typed=labels[value],
                        right=strays.get((a, b)) or labels[right],
                    )
                )
            return
    typed = {(a, b) for a, b, _ in draft.outside}
    draft.outside += [one for one in meant.outside if one[:2] not in typed]
    for a, b, value in products(meant.cells):
        if cells[a][b] == BLANK:
            source = f"{labels[a]} {meant.sign} {labels[b]} = {labels[value]}"
            draft.relations.append(Relation((a, b), (value,), source))


def _in_layout(draft: TableDraft, named: GroupTable) -> GroupTable | None:
    """The named table in the draft's order, or None if the draft has other elements."""
    found = [_element(label, named) for label in draft.alphabet.labels]
    elements = [element for element in found if element is not None]
    if len(found) != named.order or len(set(elements)) != named.order:
        return None
    place = {element: number for number, element in enumerate(elements)} | {BLANK: BLANK}
    return replace(
        named,
        cells=freeze((place[named.cells[a][b]] for b in elements) for a in elements),
        outside=tuple(Outside(place[a], place[b], value) for a, b, value in named.outside),
    )


def _either_way_round(draft: TableDraft, meant: GroupTable) -> GroupTable:
    """Transpose `meant` if that fits better, since books differ on which symmetry acts first."""
    other = meant.transposed()
    if _agreement(draft, other.cells) > _agreement(draft, meant.cells):
        return replace(other, notes=(noted(Assumption.OTHER_WAY_ROUND, name=meant.name),))
    return meant


def _element(label: str, named: GroupTable) -> int | None:
    """Which of the named group's elements a label is: [3] is 3, (1,2) is (1 2), and sr is r³s."""
    for spelling in (label, without_class_marks(label)):
        if spelling in named.labels:
            return named.labels.index(spelling)
    if named.labels[0] not in IDENTITY_NAMES or named.labels[-1].isdigit():
        return None
    if (value := permutation(label)) is not None:
        return next((n for n, own in enumerate(named.labels) if permutation(own) == value), None)
    letters = {own: n for n, own in enumerate(named.labels) if len(own) == 1}
    if named.outside or not (readings := factorise(label, letters)):
        return None
    element = 0
    for factor in readings[0]:
        row = named.cells[element]
        if factor < 0 and 0 not in named.cells[~factor]:
            return None
        element = row[factor if factor >= 0 else named.cells[~factor].index(0)]
    return element
