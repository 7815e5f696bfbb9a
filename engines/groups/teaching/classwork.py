"""Reading an answer key, and marking a whole class against it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Final

from engines.faults import Fault
from engines.groups.documents import read_file
from engines.groups.errors import BadTable
from engines.groups.solver import TableStatus, TableVerdict
from engines.groups.table import GroupTable
from engines.groups.teaching.bundles import Paper
from engines.groups.teaching.marking import Key, Marks, fits_title, mark
from engines.groups.time_limit import OutOfTime, TimeLimit
from engines.text import WESTERN

_SENTENCE_BYTES: Final = 50


class KeyProblem(Enum):
    NO_GROUP = auto()
    SEVERAL = auto()
    UNDECIDED = auto()
    BELIES_TITLE = auto()


class NotOneGroup(Fault):
    """A key or a compared table does not determine one group. Its kind is a `KeyProblem`."""


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    """Has a table and marks, or a refusal, or neither if marking stopped before reaching it."""

    name: str
    table: GroupTable | None = None
    marks: Marks | None = None
    refusal: BadTable | None = None


def key_from(verdict: TableVerdict) -> Key:
    """A key may have blanks, if only one group table fills them."""
    problems = {
        TableStatus.IMPOSSIBLE: KeyProblem.NO_GROUP,
        TableStatus.MULTIPLE: KeyProblem.SEVERAL,
        TableStatus.UNDECIDED: KeyProblem.UNDECIDED,
    }
    if verdict.status in problems:
        raise NotOneGroup(problems[verdict.status])
    if verdict.table.claim and not fits_title(verdict.table, mark(verdict.table)):
        raise NotOneGroup(KeyProblem.BELIES_TITLE)
    return Key(verdict.table.labels, verdict.examples[0].grid, bool(verdict.table.name))


def mark_all(
    papers: Iterable[Paper],
    key: Key | None,
    seconds: float = inf,
    most_bytes: float = inf,
    *,
    code_page: str = WESTERN,
) -> Iterator[MarkedPaper]:
    """Papers are left unmarked once the time is up, or the corrections would fill `most_bytes`."""
    limit, size = TimeLimit(seconds), 0
    for name, data in papers:
        if size >= most_bytes:
            yield MarkedPaper(name)
            continue
        try:
            limit.check()
            table = read_file(data, code_page, marking=True)
        except OutOfTime:
            yield MarkedPaper(name)
        except BadTable as refusal:
            yield MarkedPaper(name, refusal=refusal)
        else:
            marks = mark(table, key)
            # A header alone is a short file, but can be 16,384 blanks to correct.
            line = _SENTENCE_BYTES + 4 * max(len(label.encode()) for label in table.labels)
            size += line * (len(marks.wrong) + len(marks.blank))
            yield MarkedPaper(name, table, marks)
