"""Pairing a round of a game for two: all play all, or Swiss."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Final, TypeAlias

import rustworkx

Pair: TypeAlias = tuple[int, ...]
"""Two players, of whom the first moves first. One alone has a bye."""

MOST_PLAYERS: Final = 64
MOST_WHO_ALL_PLAY_ALL: Final = 6

# What a Swiss pair costs. Each outweighs all that the ones below it can add up to in a round.
_REPEAT = 10**21
_LOPSIDED_SIDES = 10**19
_BYE_FOR_A_NEWCOMER = 10**17
_BYE_ABOVE_THE_LOWEST = 10**14
_SCORE_GAP = 10**8
_SAME_SIDE_DUE = 10**5
_LUCK = 10**3

_SCHEDULES_TRIED = 40

_Met: TypeAlias = frozenset[frozenset[int]]
"""The pairs that have met, and alone each player who has had a bye."""


def all_play_all_rounds(players: int) -> int:
    return players - 1 + players % 2


def players_for(rounds: int) -> int:
    """The fewest who can play so many rounds with no rematch."""
    return max(2, rounds + 1 - rounds % 2)


def rounds_for(players: int, wanted: int | None = None) -> int:
    """A Swiss has by default one round more than a knockout would need."""
    most = all_play_all_rounds(players)
    if wanted is None:
        return most if players <= MOST_WHO_ALL_PLAY_ALL else (players - 1).bit_length() + 1
    return min(wanted, most)


def all_play_all(players: Sequence[int], round_number: int) -> list[Pair]:
    """A round of Berger's tables, counting from 1. The bye, if there is one, comes last."""
    size = all_play_all_rounds(len(players))
    pivot = (round_number - 1) * (size + 1) // 2 % size
    pairs: list[Pair] = [
        (players[(pivot + step) % size], players[(pivot - step) % size])
        for step in range(1, size // 2 + 1)
    ]
    if len(players) % 2:
        return [*pairs, (players[pivot],)]
    odd_one = (players[pivot], players[-1])
    return [odd_one if round_number % 2 else odd_one[::-1], *pairs]


def swiss(
    points: Mapping[int, Fraction], past: Sequence[Pair], rng: Random, rounds_after: int = 0
) -> list[Pair]:
    """Pair the players in `points`, leaders first. `past` holds every earlier pair, in order.

    The round leaves a way to pair `rounds_after` more with no rematch and no second bye. Only a
    change in the field can make that impossible, and then there are as few of them as can be.
    """
    players, repeats = sorted(points), Counter(map(frozenset, past))
    played = Counter(player for pair in past for player in pair)
    sides: defaultdict[int, list[int]] = defaultdict(list)
    for first, second in (pair for pair in past if len(pair) == 2):
        sides[first].append(1)
        sides[second].append(-1)
    due = {player: _side_due(sides[player]) for player in players}
    halves = {player: int(2 * points[player]) for player in players}

    def cost(pair: Pair) -> int:
        again = _REPEAT * repeats[frozenset(pair)]
        if len(pair) == 1:
            above = _BYE_ABOVE_THE_LOWEST * (halves[pair[0]] - min(halves.values()))
            return again + above + _BYE_FOR_A_NEWCOMER * (not played[pair[0]])
        one, other = due[pair[0]], due[pair[1]]
        clash = min(abs(one), abs(other)) if one * other > 0 else 0
        same_side = _LOPSIDED_SIDES * (clash - 2) if clash > 2 else _SAME_SIDE_DUE * clash
        # Gaps are squared, so that two small ones are better than one large one.
        return again + same_side + _SCORE_GAP * (halves[pair[0]] - halves[pair[1]]) ** 2

    def with_luck(pair: Pair) -> int:
        return cost(pair) + rng.randrange(_LUCK)

    def leaves_a_way(pairs: list[Pair]) -> bool:
        met = frozenset(map(frozenset, [*past, *pairs]))
        return not rounds_after or any(_schedules(players, met, rounds_after))

    pairs = _cheapest(players, with_luck)
    # By Dirac's theorem, a round can be paired while each has half of the field still to meet.
    tight = max(played.values(), default=0) + rounds_after >= len(players) // 2
    if tight and not leaves_a_way(pairs):
        schedules = _schedules(players, frozenset(repeats), rounds_after + 1)
        others = [one for schedule in schedules for one in schedule]
        others.sort(key=lambda one: sum(map(cost, one)))
        pairs = next(filter(leaves_a_way, others), pairs)
    pairs.sort(key=lambda pair: (-len(pair), -sum(points[player] for player in pair)))
    return [tuple(sorted(pair, key=lambda player: (-due[player], rng.random()))) for pair in pairs]


def _cheapest(
    players: Sequence[int], cost: Callable[[Pair], int], barred: _Met = frozenset()
) -> list[Pair]:
    """As many pairs as can be made, with one bye if the number is odd, at the least total cost."""
    graph: rustworkx.PyGraph[Pair, int] = rustworkx.PyGraph()
    graph.add_nodes_from([(player,) for player in players] + [()] * (len(players) % 2))
    for left, right in combinations(graph.node_indices(), 2):
        if frozenset(pair := graph[left] + graph[right]) not in barred:
            graph.add_edge(left, right, 100 * _REPEAT - cost(pair))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [graph[left] + graph[right] for left, right in sorted(map(sorted, matching))]


def _schedules(players: Sequence[int], met: _Met, rounds: int) -> Iterator[list[list[Pair]]]:
    """Some ways to pair so many more rounds with no rematch and no second bye.

    Each try is seeded by its number and the rounds that are left. So if a schedule is found now
    and its first round is played, the rest of it is sure to be found next time.
    """
    for attempt in range(_SCHEDULES_TRIED):
        schedule, taken = [], met
        for left in range(rounds, 0, -1):
            pairs = _any_round(players, taken, Random(f"{attempt} {left}"))
            if sum(map(len, pairs)) < len(players):
                break
            schedule.append(pairs)
            taken = taken.union(map(frozenset, pairs))
        else:
            yield schedule


def _any_round(players: Sequence[int], met: _Met, rng: Random) -> list[Pair]:
    return _cheapest(players, lambda _: rng.randrange(_REPEAT), met)


def _side_due(sides: Sequence[int]) -> int:
    """How strongly a player is due to move first, or if it is negative to move second.

    It is 1 to alternate, 2 to level their sides, 3 after the same side twice running, and 4 when
    they have had one side twice more than the other.
    """
    lead = sum(sides)
    if abs(lead) > 1:
        return -4 if lead > 0 else 4
    if len(sides) > 1 and sides[-1] == sides[-2]:
        return -3 * sides[-1]
    return -2 * lead or (-sides[-1] if sides else 0)
