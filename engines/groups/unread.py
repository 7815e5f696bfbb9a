"""Decides whether a verdict stands, whatever the lines that could not be read may say.

The rule needs no language. A further condition can only remove completions, so it can change any
count above one. It cannot mend a contradiction, nor lead to a table other than the only one.
"""

from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.solver import TableStatus, TableVerdict, solve
from engines.groups.table import GroupTable, Reach

_SECONDS: Final = 2.0


def require_settled(verdict: TableVerdict, labels: Labels) -> TableVerdict:
    """Raises `BadTable`, which quotes the unread lines, if they could change the verdict."""
    unread = verdict.table.unread
    if unread and not _is_settled(verdict, labels):
        reason = next((one.reason for one in unread if one.reason), None)
        raise BadTable(TableProblem.UNREAD, lines=[one.line for one in unread], reason=reason)
    return verdict


def _is_settled(verdict: TableVerdict, labels: Labels) -> bool:
    table = verdict.table
    reach = max(one.reach for one in table.unread)
    if verdict.status not in (TableStatus.UNIQUE, TableStatus.IMPOSSIBLE) or reach is Reach.TABLE:
        return False
    if reach is Reach.ITSELF:
        return True
    bare = GroupTable(table.labels, table.bare_cells, literal=table.literal)
    alone = solve(bare, labels, _SECONDS)
    return alone.status is verdict.status and alone.examples == verdict.examples
