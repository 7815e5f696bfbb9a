"""Why one move is worse than another.

Both moves are played out, and the two lines are searched for a fact that is true of one and not of
the other. Experts give up corners and edges on purpose, so that is not enough: each fact is also
priced in discs, and is a reason only if it is worth a third of the loss.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache
from typing import Final, NamedTuple

from engines.othello import areas
from engines.othello.analysis import best_line
from engines.othello.areas import CORNERS, EDGES, RIM, around, edges_through, empty
from engines.othello.bitboard import EVERY_SQUARE, bits, squares
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.records import Record
from engines.othello.review import ENDGAME, LEAST_MISTAKE, Assessment
from engines.othello.rules import Othello

LEAST_SHARE: Final = 1 / 3

_FOLLOWING: Final = Limits(depth=13, exact=0, nodes=400_000)
_PRICING: Final = Limits(depth=9, exact=0, nodes=400_000)
_COUNTED: Final = slice(1, 9)
_LEAST_COUNT_GAP: Final = 2
_REGION_SIZES: Final = range(2, 9)


class Motif(StrEnum):
    BESIDE_CORNER = auto()
    CORNER_GIVEN = auto()
    CORNER_MISSED = auto()
    WEDGE = auto()
    LAST_MOVE = auto()
    MOVES = auto()
    SAFE_MOVES = auto()
    WALL = auto()
    EDGE = auto()


_COUNTS: Final = {
    Motif.MOVES: (areas.moves_of, 2.0),
    Motif.SAFE_MOVES: (areas.safe_moves_of, 2.0),
    Motif.WALL: (areas.frontier, -1.5),
}
"""The squares to count, and the discs that a lasting lead of one is worth in tournament games."""


class Cause(NamedTuple):
    motif: Motif
    worth: float
    """How many discs of the loss it accounts for."""
    seat: int
    """Who takes the corner or the edge, wedges, moves last, or has what is counted."""
    step: int
    """After how many moves it shows: in the worse line, or the better for a missed corner."""
    area: int = 0
    """The bitboard of the corner, wedge, region or edge. The game's last move has none."""
    counted: tuple[int, int] = (0, 0)
    """The bitboards of the moves or discs counted, in the worse line and in the better."""


class Contrast:
    """What follows each of two moves. Only nodes are budgeted, so it always comes out the same."""

    def __init__(self, position: Othello, worse: str, better: str, loss: float | None) -> None:
        """`loss` is the difference in discs. If that is not known, a short search estimates it."""
        assert position.turn is not None
        self._mover, self._rival = position.turn, 1 - position.turn
        self.lines: tuple[Record, Record] = _follow(position, worse), _follow(position, better)
        self.worse, self.better = self.lines
        self._solved = all(line.end.turn is None for line in self.lines)
        self.loss = self._gap() if loss is None else loss
        least = max(self.loss * LEAST_SHARE, LEAST_MISTAKE)
        facts = self.facts() if self.loss >= LEAST_MISTAKE else ()
        self.cause = next((fact for fact in facts if fact.worth >= least), None)

    def facts(self) -> Iterator[Cause]:
        """All that counts against the worse move. What is easiest to see comes first."""
        yield from self._corners()
        if not any(wedges(self.better, self._rival)):
            for wedge in wedges(self.worse, self._rival):
                step = _filled_at(self.worse, wedge)
                yield Cause(Motif.WEDGE, self._price(wedge), self._rival, step, wedge)
        if self._solved:
            yield from self._last_moves()
        yield from sorted(
            self._counts(), key=lambda one: (one.motif is Motif.SAFE_MOVES, -one.worth)
        )
        if self._solved:
            edge, last = max(EDGES, key=self._swing), len(self.worse.moves)
            worse, better = (line.end.discs[self._rival] & edge for line in self.lines)
            worth = min(2 * (worse.bit_count() - better.bit_count()), self._swing(RIM))
            yield Cause(Motif.EDGE, worth, self._rival, last, edge, (worse, better))

    def _corners(self) -> Iterator[Cause]:
        worse, better, rival = self.worse, self.better, self._rival
        corners = CORNERS & empty(worse.start)
        played, other = (bits(line.moves[0]) & ~CORNERS for line in self.lines)
        corner = 0 if around(other) & corners else around(played) & corners
        if corner & ~worse.end.discs[self._mover] and not _offered(better, rival, corner):
            step = _filled_at(worse, corner) or 1
            yield Cause(Motif.BESIDE_CORNER, self._price(corner), rival, step, corner)
        if self._swing(CORNERS) <= 0:  # At most, one corner is traded for another.
            return
        for motif, seat, line, without in (
            (Motif.CORNER_GIVEN, rival, worse, better),
            (Motif.CORNER_MISSED, self._mover, better, worse),
        ):
            for corner in (1 << square for square in squares(corners)):
                if line.end.discs[seat] & corner and not _offered(without, seat, corner):
                    yield Cause(motif, self._price(corner), seat, _filled_at(line, corner), corner)

    def _last_moves(self) -> Iterator[Cause]:
        worse, lost = self.worse, (self._rival, self._mover)
        for start in worse.positions[:2]:
            last = {
                region: tuple(last_mover(line, region) for line in self.lines)
                for region in areas.regions(empty(start))
            }
            regions = [region for region in last if last[region] == lost]
            if len(regions) > list(last.values()).count(lost[::-1]):
                for region in (one for one in regions if one.bit_count() in _REGION_SIZES):
                    worth, step = self._swing(around(region)), _filled_at(worse, region)
                    yield Cause(Motif.LAST_MOVE, worth, self._rival, step, region)
        if tuple(line.positions[-2].turn for line in self.lines) == lost:
            # The last move gains its own disc, and two for each disc that it flips for good.
            worth = sum(2 * line.end.flipped.bit_count() + 1 for line in self.lines)
            yield Cause(Motif.LAST_MOVE, worth, self._rival, len(worse.moves))

    def _counts(self) -> Iterator[Cause]:
        """A count swings from move to move, so its price goes by the average over several."""
        pairs = list(zip(*(line.positions[_COUNTED] for line in self.lines), strict=False))
        for motif, (count, price) in _COUNTS.items():
            worth, seen = 0.0, []
            for step, (worse, better) in enumerate(pairs, start=1):
                for seat, sign in ((self._mover, 1), (self._rival, -1)):
                    counted = count(worse, seat), count(better, seat)
                    cost = sign * price * (counted[1].bit_count() - counted[0].bit_count())
                    worth += cost / len(pairs)
                    # Moves are shown on their side's turn. Walls say little about an endgame.
                    on_turn = worse.turn == better.turn == seat
                    if not self._solved if motif is Motif.WALL else on_turn:
                        seen.append(Cause(motif, cost, seat, step, counted=counted))
            least = max(worth / 2, abs(price) * _LEAST_COUNT_GAP)
            yield from [fact._replace(worth=worth) for fact in seen if fact.worth >= least][:1]

    def _price(self, square: int) -> float:
        """In an endgame, the discs that change hands along the square's edges.

        Earlier, how far the two moves' scores close up if the mover is given the square after each.
        """
        if self._solved:
            return min(self._swing(edges_through(square)), self._swing(RIM))
        return self._gap() - self._gap(square)

    def _gap(self, gift: int = 0) -> float:
        if self._solved:
            return self._swing(EVERY_SQUARE)
        worse, better = (_score(line.positions[1], self._mover, gift) for line in self.lines)
        return better - worse

    def _swing(self, area: int) -> int:
        """How much greater the mover's lead in an area is at the end of the better line."""
        ends = ([(one & area).bit_count() for one in line.end.discs] for line in self.lines)
        worse, better = (end[self._mover] - end[self._rival] for end in ends)
        return better - worse


def contrast_of(record: Record, move: Assessment) -> Contrast:
    return Contrast(record.positions[move.number - 1], move.played, move.best, move.loss)


def temptation(position: Othello, best: str) -> Contrast | None:
    """The move that flips the most discs, against `best`; None if `best` flips as many."""
    greedy = max((best, *position.choices), key=lambda one: position.then(one).flipped.bit_count())
    return None if greedy == best else Contrast(position, greedy, best, None)


def reply_in(line: Record) -> str:
    """The other side's answer to a line's first move. It is empty if they have none."""
    return "".join(line.moves[1:2]) if line.positions[1].turn != line.start.turn else ""


@lru_cache(maxsize=512)
def _follow(position: Othello, move: str) -> Record:
    limits = ENDGAME if position.empties <= ENDGAME.exact else _FOLLOWING
    return Record(position, best_line(position, move, limits))


def _filled_at(line: Record, area: int) -> int:
    """How many moves of the line it takes to fill the area; 0 if it is never full."""
    return next((step for step, now in enumerate(line.positions) if not empty(now) & area), 0)


def last_mover(line: Record, area: int) -> int | None:
    return line.positions[step - 1].turn if (step := _filled_at(line, area)) else None


def _offered(line: Record, seat: int, corner: int) -> bool:
    """Whether `seat` takes the corner, or has the chance after the line's first move."""
    chances = (areas.moves_of(now, seat) for now in line.positions[1:] if now.turn == seat)
    return any(one & corner for one in (line.end.discs[seat], *chances))


def wedges(line: Record, seat: int) -> Iterator[int]:
    """The edge squares where `seat` plays between two of the other's discs, and flips neither."""
    for step, square in enumerate(map(bits, line.moves)):
        beside = around(square) & edges_through(square) & line.positions[step + 1].discs[1 - seat]
        if line.positions[step].turn == seat and not square & CORNERS and beside.bit_count() == 2:
            yield square


def _score(position: Othello, seat: int, gift: int) -> float:
    """The score for `seat`, which has just moved, if it also had a disc on `gift`."""
    black, white = position.discs
    position = Othello.set_up((black, white | gift) if seat else (black | gift, white), 1 - seat)
    if position.turn is None:
        return position.lead(seat)
    return analyse(position, _PRICING).score * (1 if position.turn == seat else -1)
