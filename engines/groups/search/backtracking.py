"""The searches above the catalogue's largest order."""

from collections.abc import Iterator
from random import Random
from typing import Final

from engines.groups.board import Contradiction, ProofBoard, Rule, Step
from engines.groups.catalogue.naming import name_of
from engines.groups.deduction import deduce
from engines.groups.group import Group, relabelled
from engines.groups.named.families import dihedral, residues
from engines.groups.search.census import Findings
from engines.groups.search.embedding import Embedding
from engines.groups.search.plan import MatchPlan, plan_for
from engines.groups.search.symmetry import Symmetries
from engines.groups.table import BLANK, Grid, GroupTable, Product, blanks, freeze, products
from engines.groups.time_limit import TimeLimit

_ENOUGH: Final = 3
"""Completions are slow to find, so stop at three, which tells "exactly two" from "more"."""
_GUESSES_TO_COUNT: Final = 40
_FULLEST: Final = 3
"""The most given cells to try this on, in rows. Two rows' worth may be the identity's."""
_ATTEMPTS: Final = 6
_WORK_AN_ATTEMPT: Final = 150_000
"""In partial matches, as the census counts its work."""


def backtrack(board: ProofBoard, findings: Findings, limit: TimeLimit) -> None:
    """Guess a cell, deduce, and backtrack. `deduce` must have been run on the board already."""
    spare_guesses = _GUESSES_TO_COUNT
    for grid in _completions(board, limit):
        if grid:
            findings.add(grid, name_of(Group(grid)))
        spare_guesses -= findings.count > 1
        if findings.count == _ENOUGH or not spare_guesses:
            return
    findings.exact = findings.all_groups = True
    if findings.examples:
        findings.common = freeze(
            (values[0] if len(set(values)) == 1 else BLANK for values in zip(*rows, strict=True))
            for rows in zip(*findings.examples, strict=True)
        )


def _completions(board: ProofBoard, limit: TimeLimit) -> Iterator[Grid | None]:
    """Yield each completion, and None for each wrong guess."""
    if not board.blanks:
        yield board.grid if Group(board.grid).meets(board.table.conditions) else None
        return
    mentioned = {
        label for cell in products(board.grid) if cell.value not in cell[:2] for label in cell
    }
    mentioned |= {label for rel in board.table.relations for label in rel.left + rel.right}
    mentioned |= {label for one in board.table.inequalities for label in one.left + one.right}
    mentioned |= {board.identity} if board.identity is not None else set()
    new_labels_fit = True
    for guess in _guesses(board, mentioned):
        # Labels that nothing mentions are interchangeable: if one fails here, all do.
        is_new = guess.value not in mentioned | {guess.left, guess.right}
        if is_new and not new_labels_fit:
            continue
        found = False
        branch = board.branch()
        try:
            branch.place(Step(Rule.SUPPOSE, guess))
            deduce(branch, limit)
        except Contradiction:
            yield None
        else:
            branch.steps.clear()
            for grid in _completions(branch, limit):
                found |= grid is not None
                yield grid
        new_labels_fit &= found or not is_new


def _guesses(board: ProofBoard, mentioned: set[int]) -> list[Product]:
    """Return guesses of which exactly one holds in each completion."""
    everything = range(board.order)
    if board.identity is None:
        return list(board.possible_identities()[0])
    # Guesses in the fullest row interact with known cells, so wrong ones fail sooner.
    left = min(
        (a for a in everything if board.free_in_row[a]),
        key=lambda a: board.free_in_row[a].bit_count(),
    )
    right = min(
        (b for b in everything if board.cells[left][b] == BLANK),
        key=lambda b: (board.column_of[left][b] == BLANK, board.free_in_column[b].bit_count()),
    )
    values = sorted(board.candidates(left, right), key=lambda value: value in mentioned)
    return [Product(left, right, value) for value in values]


def find_witnesses(table: GroupTable, findings: Findings, limit: TimeLimit) -> None:
    """Try a nearly empty table in a cyclic and a dihedral group. A single find is dropped."""
    if table.order**2 - blanks(table.cells) > _FULLEST * table.order:
        return
    order, random, found = table.order, Random(0), {}
    plan = plan_for(table, limit)
    for familiar in [residues(order)] if order % 2 else [residues(order), dihedral(order // 2)]:
        group = Group(familiar.cells)
        for _ in range(_ATTEMPTS):
            # The search tries elements in order, so shuffling them makes each attempt different.
            shuffled = Group(relabelled(group.table, random.sample(range(order), order)))
            completion = _first_completion(plan, shuffled, limit)
            if completion and completion.meets(table.conditions):
                found[completion.grid] = name_of(group)
    if len(found) > 1:
        for grid, name in found.items():
            findings.add(grid, name)


def _first_completion(plan: MatchPlan, group: Group, limit: TimeLimit) -> Group | None:
    work = 0
    for matches in Embedding(plan, group, Symmetries(group.order)).search():
        limit.check()
        if matches.elements is not None:
            return Group(relabelled(group.table, matches.elements[:, 0]))
        if (work := work + matches.work) > _WORK_AN_ATTEMPT:
            break
    return None
