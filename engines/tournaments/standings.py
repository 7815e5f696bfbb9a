"""Adding up the rounds, and breaking ties."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from operator import attrgetter
from typing import TypeAlias


class Ruling(Enum):
    """Why a round's points are not simply what the play gave."""

    NO_SHOW = auto()
    GAVE_UP = auto()
    WALKOVER = auto()
    NO_RESULT = auto()
    CORRECTED = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """What one player made of one round."""

    player: int
    round: int
    points: Fraction
    opponent: int | None = None
    """None for a bye, and at a table of four."""
    margin: Fraction = Fraction(0)
    """At a table of four, by how much they did better than their rivals' mean."""
    totals: tuple[float, ...] = ()
    """At a table of four, their own total and then each rival's."""
    reason: Ruling | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Players who are level on everything share one."""
    player: int
    points: Fraction
    tie_breaks: tuple[Fraction, ...]


TieBreaks: TypeAlias = dict[int, tuple[Fraction, ...]]


def _totals(
    players: Collection[int],
    scores: Iterable[Score],
    figure: Callable[[Score], Fraction] = attrgetter("points"),
) -> dict[int, Fraction]:
    totals = dict.fromkeys(players, Fraction(0))
    for score in scores:
        totals[score.player] += figure(score)
    return totals


def opposition(
    players: Collection[int], scores: Sequence[Score], *, rounds: int, win: int
) -> dict[Score, Fraction]:
    """What the opponent in each score counts for, after so many whole rounds worth `win` each.

    Nobody chooses their opponents, so a bye counts as an opponent on one's own score, and the
    rounds for which an opponent was not paired count as draws.
    """
    points = _totals(players, scores)
    paired = {(score.player, score.round) for score in scores}
    strength = {
        player: points[player]
        + Fraction(win, 2) * sum((player, past + 1) not in paired for past in range(rounds))
        for player in players
    }
    return {
        score: points[score.player] if score.opponent is None else strength[score.opponent]
        for score in scores
    }


def by_opponents(
    players: Collection[int], opposed: Mapping[Score, Fraction], win: int
) -> TieBreaks:
    """Buchholz, then Sonneborn–Berger, from what `opposition` gives."""
    buchholz = _totals(players, opposed, lambda score: opposed[score])
    berger = _totals(players, opposed, lambda score: opposed[score] * score.points / win)
    return {player: (buchholz[player], berger[player]) for player in players}


def by_margin(players: Collection[int], scores: Sequence[Score]) -> TieBreaks:
    margins = _totals(players, scores, attrgetter("margin"))
    return {player: (margin,) for player, margin in margins.items()}


def rank(
    players: Sequence[int], scores: Sequence[Score], tie_breaks: TieBreaks, last: Collection[int]
) -> list[Standing]:
    """Best first. Those in `last` come after all the others, whatever their points."""
    points = _totals(players, scores)
    merit = {one: (one not in last, points[one], tie_breaks[one]) for one in players}
    standings: list[Standing] = []
    for index, one in enumerate(sorted(players, key=merit.__getitem__, reverse=True)):
        level = standings and merit[standings[-1].player] == merit[one]
        place = standings[-1].place if level else index + 1
        standings.append(Standing(place, one, points[one], tie_breaks[one]))
    return standings
