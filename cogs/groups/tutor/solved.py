"""Solves tables and caches the results, so that turning a page does not solve one again.

The caches are small, since a verdict can take a megabyte, and a large table's proof ten.
"""

from functools import lru_cache
from typing import Final

from bot.refusals import Refusal
from bot.words.text import Words, heading, lines
from cogs.groups.words import reading
from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.picks import with_picks
from engines.groups.reading.reader import read
from engines.groups.solver import TableVerdict, solve
from engines.groups.teaching.marking import key_from
from engines.groups.teaching.proof import TableProof, prove
from engines.groups.unread import require_settled

SOLVE_SECONDS: Final = 25.0
_PROVE_SECONDS: Final = 5.0
_ONE_OF_SEVERAL_SECONDS: Final = 10.0
"""The limit for an answer key or a compared group, whose job has more work to do afterwards."""


@lru_cache(maxsize=12)
def verdict_on(
    text: str, labels: Labels, picks: str = "", seconds: float = SOLVE_SECONDS
) -> TableVerdict:
    """Raises `BadTable`."""
    return solve(with_picks(read(text), picks), labels, seconds)


@lru_cache(maxsize=2)
def proof_of(verdict: TableVerdict) -> TableProof:
    return prove(verdict, _PROVE_SECONDS)


def one_group(text: str, complaint: Words) -> TableVerdict:
    """Raises `Refusal`, headed by the complaint, unless the text stands for just one group."""
    try:
        verdict = verdict_on(text, Labels.AUTO, seconds=_ONE_OF_SEVERAL_SECONDS)
        key_from(require_settled(verdict, Labels.AUTO))
    except BadTable as error:
        raise no_group(text, error, complaint) from error
    return verdict


def no_group(text: str, error: BadTable, complaint: Words) -> Refusal:
    """Where a group was asked for, one line with no table in it is refused as an unknown name."""
    if error.kind is TableProblem.NO_TABLE and len(text.strip().splitlines()) == 1:
        error = BadTable(TableProblem.UNKNOWN_GROUP, text=text)
    return Refusal(lines(heading(complaint), reading.refusal(error)))
