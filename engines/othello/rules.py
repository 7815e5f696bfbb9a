"""The rules of Othello, as tournaments play it.

Black moves first, with discs on d5 and e4. A player with no move passes, the game ends when
neither can move, and the empty squares go to the winner.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Self

from engines.game import Outcome, State
from engines.othello.bitboard import SQUARES, bits, flips, legal, square_names
from engines.othello.faults import ForbiddenMove, Illegal

BLACK: Final = 0
WHITE: Final = 1
COLOURS: Final = ("Black", "White")
PASS: Final = "pass"


@dataclass(frozen=True, slots=True)
class Othello(State["Othello"]):
    """A position and the moves that led to it. Nothing is hidden, so it is its own view."""

    discs: tuple[int, int] = (bits("d5 e4"), bits("d4 e5"))
    """Black's and White's bitboards."""

    turn: int | None = BLACK
    """The seat to move, or None when the game is over."""

    moves: tuple[str, ...] = ()
    """Every move so far. Passes are forced, so they are left out."""

    flipped: int = 0
    """The bitboard of the discs that the last move turned over."""

    passed: int | None = None
    """The seat that had to pass after the last move, if one did."""

    from_start: bool = True
    """Whether `moves` begin at the usual start, and not at a position that was set up."""

    @classmethod
    def set_up(cls, discs: tuple[int, int], seat: int) -> Self:
        """Any position, with `seat` to move. If it has no move, it has passed already."""
        mine, theirs = discs[seat], discs[1 - seat]
        if legal(mine, theirs):
            return cls(discs, seat, from_start=cls(discs, seat) == cls())
        return cls(discs, 1 - seat if legal(theirs, mine) else None, passed=seat, from_start=False)

    @classmethod
    def after(cls, moves: Iterable[str]) -> Self:
        """The position that `moves` lead to from the start. Raises `IllegalMove`."""
        game = cls()
        for move in moves:
            game = game.then(move)
        return game

    def then(self, move: str) -> Self:
        """The position after whoever is to move plays `move`. Raises `IllegalMove`."""
        seat = self.turn
        if seat is None:
            raise ForbiddenMove(Illegal.GAME_OVER)
        if (square := SQUARES.get(move)) is None:
            raise ForbiddenMove(Illegal.NOT_A_SQUARE)
        other = 1 - seat
        mine, theirs = self.sides
        if (mine | theirs) >> square & 1:
            raise ForbiddenMove(Illegal.TAKEN, move=move)
        if not (flipped := flips(mine, theirs, square)):
            raise ForbiddenMove(Illegal.FLIPS_NOTHING, move=move, seat=seat)

        mine, theirs = mine | flipped | 1 << square, theirs ^ flipped
        turn = other if legal(theirs, mine) else seat if legal(mine, theirs) else None
        return type(self)(
            discs=(mine, theirs) if seat == BLACK else (theirs, mine),
            turn=turn,
            moves=(*self.moves, move),
            flipped=flipped,
            passed=other if turn == seat else None,
            from_start=self.from_start,
        )

    def to_act(self) -> frozenset[int]:
        return frozenset() if self.turn is None else frozenset({self.turn})

    def legal_moves(self, seat: int) -> tuple[str, ...]:
        return self.choices if seat == self.turn else ()

    def play(self, seat: int, move: str) -> Self:
        if self.turn is not None and self.turn != seat:
            raise ForbiddenMove(Illegal.OUT_OF_TURN, seat=self.turn)
        return self.then(move)

    def outcome(self) -> Outcome | None:
        if self.turn is not None:
            return None
        black, white = self.counts
        return Outcome(places=(1 + (black < white), 1 + (white < black)))

    def view(self, seat: int | None = None) -> Self:
        return self

    @property
    def sides(self) -> tuple[int, int]:
        """The bitboards of the player to move and of the other; Black's first at the end."""
        black, white = self.discs
        return (white, black) if self.turn == WHITE else (black, white)

    @property
    def stated_seat(self) -> int:
        """The side that a written position names: the one to move, before any pass."""
        return self.passed if self.passed is not None else self.turn or BLACK

    @property
    def choices(self) -> tuple[str, ...]:
        """The legal moves of the player to move, in alphabetical order."""
        return tuple(sorted(square_names(legal(*self.sides))))

    @property
    def counts(self) -> tuple[int, int]:
        """How many discs Black and White have."""
        black, white = self.discs
        return black.bit_count(), white.bit_count()

    @property
    def empties(self) -> int:
        return 64 - sum(self.counts)

    @property
    def score(self) -> tuple[int, int]:
        """Black's and White's score if the game ends here: the winner takes the empty squares."""
        black, white = self.counts
        if black == white:
            return 32, 32
        return (64 - white, white) if black > white else (black, 64 - black)

    def lead(self, seat: int) -> int:
        return self.score[seat] - self.score[1 - seat]

    @property
    def last_move(self) -> str | None:
        return self.moves[-1] if self.moves else None

    @property
    def transcript(self) -> str:
        """The game as players write it down: `f5d6c3`."""
        return "".join(self.moves)
