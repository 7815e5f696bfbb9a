"""The record that the learner keeps of a hand: its cards, and which of them people chose."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from engines.hearts.cards import DECK
from engines.hearts.encoding import NUMBERS, empty_table, mask_of
from engines.hearts.fast.position import MOST_SEATS, POSITION
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.options import TABLE_SIZES, VARIANTS, Rules

_DEAL_FIELDS: Final = [
    *("seats", "hand_size", "opening_card", "scoring", "breakers", "barred_from_first_trick"),
    *("is_complex", "pass_offset", "totals", "hands"),
]
RECORD: Final = np.dtype(
    [
        *((name, POSITION[name]) for name in _DEAL_FIELDS),
        ("table_kind", np.int8),
        ("passes", np.int64, MOST_SEATS),
        ("plays", np.int8, len(DECK)),
        ("own_passes", np.int64),
        ("own_plays", np.int64),
    ]
)
TABLE_KINDS: Final = [(variant, players) for variant in VARIANTS for players in TABLE_SIZES]


def record_of(lesson: HeartsLesson, seats: set[int]) -> NDArray[Any]:
    """An array of one `RECORD`, in which only the choices of `seats` count as people's."""
    hand, rules = lesson.hand, lesson.rules
    plays = [play for trick in hand.tricks for play in trick.plays()]
    records = np.zeros(1, RECORD)
    records[_DEAL_FIELDS] = empty_table(rules, hand.direction)[_DEAL_FIELDS]
    record = records[0]
    record["table_kind"] = table_kind(rules)
    if rules.is_complex:
        record["totals"][: rules.players] = np.subtract(hand.totals, hand.scores)
    record["hands"][: rules.players] = [mask_of(cards) for cards in hand.dealt]
    record["passes"][: rules.players] = [mask_of(cards) for cards in hand.passes]
    record["plays"][: len(plays)] = [NUMBERS[card] for _, card in plays]
    record["own_passes"] = sum(record["passes"][seat] for seat in lesson.own_passes & seats)
    record["own_plays"] = mask_of(lesson.own_plays & {c for seat, c in plays if seat in seats})
    return records


def table_kind(rules: Rules) -> int:
    return TABLE_KINDS.index((rules.variant, rules.players))


def tables_for(records: NDArray[Any], styles: Any) -> NDArray[Any]:
    """Each record's position before the pass, with its seats in `styles`."""
    tables = np.zeros(len(records), POSITION)
    tables[_DEAL_FIELDS] = records[_DEAL_FIELDS]
    tables["unplayed"] = records["hands"].sum(axis=1)
    tables["passing"], tables["styles"] = True, styles
    return tables
