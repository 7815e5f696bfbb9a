"""Tables of four that play the same deals: who sits where, and how a seat is scored."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, permutations, product
from random import Random
from typing import Final, TypeAlias

Seats: TypeAlias = tuple[int | None, ...]
"""The player in each seat. None is a bot."""

SEATS: Final = 4
DEFAULT_ROUNDS: Final = 3

_FRESH_STARTS = 30

_Meetings: TypeAlias = Counter[tuple[int | None, int | None]]


def seat_tables(players: Sequence[int], past: Sequence[Seats], rng: Random) -> list[Seats]:
    """As few tables as will do, evenly filled, with as few people meeting again as can be found.

    People take the same seats at every table, so that they are scored against people and not bots.
    """
    met: _Meetings = Counter(pair for seats in past for pair in permutations(seats, 2))
    count = -(-len(players) // SEATS)
    tries = []
    for _ in range(_FRESH_STARTS):
        shuffled = rng.sample(players, len(players))
        tables = [shuffled[index::count] for index in range(count)]
        while _swap_to_part_old_company(tables, met):
            pass
        repeats = sum(met[pair] ** 2 for table in tables for pair in combinations(table, 2))
        tries.append((repeats, tables))
        if not repeats:
            break
    order = rng.sample(range(SEATS), SEATS)
    return [
        tuple(table[index] if index < len(table) else None for index in order)
        for table in min(tries)[1]
    ]


def _swap_to_part_old_company(tables: list[list[int]], met: _Meetings) -> bool:
    """Make every swap that helps, and say whether there was one."""

    def repeats(player: int, table: list[int], without: int) -> int:
        return sum(met[player, other] ** 2 for other in table if other != without)

    swapped = False
    for left, right in combinations(tables, 2):
        for here, there in product(range(len(left)), range(len(right))):
            one, other = left[here], right[there]
            now = repeats(one, left, one) + repeats(other, right, other)
            if now and repeats(other, left, one) + repeats(one, right, other) < now:
                left[here], right[there], swapped = other, one, True
    return swapped


def rivals_of(totals: Sequence[Sequence[float]], table: int, seat: int) -> list[float]:
    """The totals of the same seat at the other tables, or if there is none of the other seats.

    `totals` holds each table's, and is empty for a table that did not finish.
    """
    rivals = [one[seat] for index, one in enumerate(totals) if one and index != table]
    return rivals or [total for index, total in enumerate(totals[table]) if index != seat]


def score_seat(own: float, rivals: Sequence[float]) -> tuple[Fraction, Fraction]:
    """The share of its rivals that a seat beat, a tie being half, and its margin over their mean.

    A lower total is better.
    """
    halves = sum((own < rival) + (own <= rival) for rival in rivals)
    margin = sum(map(Fraction, rivals), Fraction(0)) / len(rivals) - Fraction(own)
    return Fraction(halves, 2 * len(rivals)), margin
