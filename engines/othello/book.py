"""The opening book, which learns from every game played.

Games only choose which positions are added, and the engine gives all the scores. An entry holds a
score for each move that a game has followed and one for the best other move, and its value is the
highest. So a move that is bad on purpose just gets a low score, and cannot mislead the book.

The book is a mapping from `key` to `BookEntry`. No entry refers to another, so any may be deleted.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate
from typing import Final, Self

from engines.othello.engine import analyse
from engines.othello.limits import Limits, SearchResult
from engines.othello.records import Record
from engines.othello.rules import BLACK, Othello
from engines.othello.symmetry import standard_form, turned

HORIZON: Final = 20
"""A game is added until this many squares are empty, from where the engine can solve it."""

DECIDED: Final = 24
"""A game is cut off earlier if a shallow search shows one side this many discs ahead."""

PROOF_BONUS: Final = 10
"""A proven win or loss counts this many discs extra, so an unclear line beats a proven loss."""

CAPACITY: Final = 200_000
"""The most entries to keep. Between games, drop those that no game has reached for longest."""

BACKLOG: Final = 500
"""The most games to keep waiting for study."""

STUDY: Final = Limits(exact=24, nodes=8_000_000, seconds=2.0)
_SOLVING_EFFORT: Final = 8
_SHALLOW: Final = Limits(depth=4, exact=0)


@dataclass(frozen=True, slots=True)
class BookEntry:
    """What is known of a position. Moves are named as in its standard form."""

    followed: dict[str, float] = field(default_factory=dict)
    """The moves that games have gone on with, and the scores backed up from further on."""

    alternative: str | None = None
    """The best of the other moves, if there are any."""

    alternative_score: float = -100.0

    @property
    def score(self) -> float:
        return max([self.alternative_score, *self.followed.values()])

    def to_json(self) -> str:
        return json.dumps(list(asdict(self).values()), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(*json.loads(text))


def key(view: Othello) -> bytes:
    """Sixteen bytes, the same for a position's rotations and reflections."""
    return standard_form(view.sides)[0]


def keys(moves: Sequence[str]) -> list[bytes]:
    """The entries that studying this game may read or write: 41 at most."""
    return [key(position) for position in _before_horizon(moves)]


def study(
    moves: Sequence[str], book: Mapping[bytes, BookEntry], limits: Limits = STUDY
) -> dict[bytes, BookEntry]:
    """One step in the study of a game: the entries to write, or none once it is all learned.

    A step makes at most one long search. `book` must hold whichever of the game's `keys` exist.
    Work goes from the end of the game to its start, so that scores are backed up as it goes.
    """
    changes: dict[bytes, BookEntry] = {}
    successor: tuple[Othello, float] | None = None
    for position in reversed(_line(moves)):
        if position.turn is None:
            successor = position, _with_proof_bonus(position.lead(BLACK))
            continue
        name, symmetries = standard_form(position.sides)
        known = book.get(name)
        entry = known or BookEntry()
        if successor is not None:
            after, score = successor
            # A finished game's score is Black's, and a pass leaves the same player to move.
            owner = BLACK if after.turn is None else after.turn
            score = score if owner == position.turn else -score
            mirrored = {turned(after.moves[-1], symmetry): score for symmetry in symmetries}
            entry = replace(entry, followed=entry.followed | mirrored)
        if known is None or entry.alternative in entry.followed:
            return changes | {name: _with_alternative(position, symmetries[0], entry, limits)}
        if entry != known:
            changes[name] = entry
        successor = position, entry.score
    return changes


def consult(view: Othello, entry: BookEntry, limits: Limits) -> str:
    """The move to play, given the position's entry.

    Moves that no game has followed are searched again, in case one beats the book's best.
    """
    if view.empties <= HORIZON:
        return analyse(view, limits).move
    followed, others = _split(view, standard_form(view.sides)[1][0], entry)
    favourite = max(followed, key=followed.__getitem__, default=None)
    if favourite is not None and not others:
        return favourite
    fresh = analyse(view, limits, among=others)
    # Earlier moves were chosen on the alternative's stored score, so that score still counts.
    if favourite is None or max(_book_score(fresh), entry.alternative_score) > followed[favourite]:
        return fresh.move
    return favourite


def _before_horizon(moves: Sequence[str]) -> list[Othello]:
    return list(accumulate(moves[: 60 - HORIZON], Othello.then, initial=Othello()))


def _line(moves: Sequence[str]) -> list[Othello]:
    """The positions of a game that belong in the book."""
    line = []
    for position in _before_horizon(moves):
        line.append(position)
        if position.turn is None or abs(analyse(position, _SHALLOW).score) >= DECIDED:
            break
    return line


def _split(view: Othello, symmetry: int, entry: BookEntry) -> tuple[dict[str, float], list[str]]:
    """The followed moves with their scores, and the other moves, as they are named in `view`."""
    scores = {move: entry.followed.get(turned(move, symmetry)) for move in view.choices}
    followed = {move: score for move, score in scores.items() if score is not None}
    return followed, [move for move in scores if move not in followed]


def _with_alternative(
    position: Othello, symmetry: int, entry: BookEntry, limits: Limits
) -> BookEntry:
    _, others = _split(position, symmetry, entry)
    if not others:
        return BookEntry(entry.followed)
    if position.empties <= HORIZON:
        limits = limits.scaled(_SOLVING_EFFORT)
    finding = analyse(position, limits, among=others)
    return BookEntry(entry.followed, turned(finding.move, symmetry), _book_score(finding))


def _book_score(finding: SearchResult) -> float:
    return _with_proof_bonus(finding.score) if finding.exact else finding.score


def _with_proof_bonus(score: float) -> float:
    return score + PROOF_BONUS * ((score > 0) - (score < 0))


def choices_made(record: Record, seat: int) -> list[tuple[bytes, str]]:
    """The positions and moves, in standard form, that `seat` chose before the book's horizon."""
    made = []
    for position, move in list(zip(record.positions, record.moves, strict=False))[record.drawn :]:
        if position.turn == seat and position.empties > HORIZON:
            name, symmetries = standard_form(position.sides)
            made.append((name, turned(move, symmetries[0])))
    return made


def line_left(position: Othello, move: str, lost_with: Sequence[str]) -> str | None:
    """The move that lost here before, if `move` avoids all of `lost_with` (in standard form)."""
    _, symmetries = standard_form(position.sides)
    if not lost_with or any(turned(move, symmetry) in lost_with for symmetry in symmetries):
        return None
    return next(one for one in position.choices if turned(one, symmetries[0]) == lost_with[0])
