"""Finds example completions of a nearly empty table that is too large for the catalogue.

It tries to place the few given cells in a cyclic or dihedral group. Failure proves nothing.
"""

from random import Random
from typing import Final

from engines.groups.catalogue.naming import name_of
from engines.groups.conditions import unmet
from engines.groups.group import Group, relabelled
from engines.groups.named.families import dihedral, residues
from engines.groups.search.embedding import Embedding
from engines.groups.search.findings import Findings
from engines.groups.search.plan import plan_for
from engines.groups.search.symmetry import Symmetries
from engines.groups.table import GroupTable, blanks
from engines.groups.time_limit import TimeLimit

_FULLEST: Final = 3
"""The most given cells to try this on, in rows. Two rows' worth may be the identity's."""
_ATTEMPTS: Final = 6
_WORK_AN_ATTEMPT: Final = 150_000
"""In partial matches, as the census counts its work."""


def find_witnesses(table: GroupTable, findings: Findings, limit: TimeLimit) -> None:
    """Adds nothing unless it finds at least two completions."""
    if table.order**2 - blanks(table.cells) > _FULLEST * table.order:
        return
    order, random, found = table.order, Random(0), {}
    embedding = Embedding(plan_for(table, limit), order)
    for familiar in [residues(order)] if order % 2 else [residues(order), dihedral(order // 2)]:
        group = Group(familiar.cells)
        for _ in range(_ATTEMPTS):
            # The search tries elements in order, so shuffling them makes each attempt different.
            shuffled = Group(relabelled(group.table, random.sample(range(order), order)))
            completion = _first_completion(embedding, shuffled, limit)
            if completion and unmet(table.conditions, completion) is None:
                found[completion.grid] = name_of(group)
    if len(found) > 1:
        findings.examples, findings.count = found, len(found)
        findings.groups = list(dict.fromkeys(found.values()))


def _first_completion(embedding: Embedding, group: Group, limit: TimeLimit) -> Group | None:
    work = 0
    for matches in embedding.search(group, Symmetries(group.order)):
        limit.check()
        if matches.elements is not None:
            return Group(relabelled(group.table, matches.elements[:, 0]))
        if (work := work + matches.work) > _WORK_AN_ATTEMPT:
            break
    return None
