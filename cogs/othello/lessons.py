"""Othello's lessons. Each move on offer is answered with a fact that a newcomer can check."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from textwrap import wrap
from typing import Any, Final

from bot.words.text import Text, Words, joined, listing, markup, plural, say, small
from bot.workers import Workers
from cogs.othello.position import DISCS, picture, square_names
from cogs.othello.words import colour_name, game_over
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, PuzzleLesson, SolutionStep
from engines.othello.areas import CORNERS, empty, frontier, moves_of, regions
from engines.othello.bitboard import bits
from engines.othello.reasons import Motif, last_mover, reply_in, wedges
from engines.othello.records import Record
from engines.othello.rules import BLACK, WHITE, Othello
from engines.puzzle_trees import Tree
from storage.tables.puzzles import Attempt

Fact = tuple[Words, int]
"""What is said of a line's first move, and the bitboard of the squares to frame."""


def _named(area: int) -> Text:
    return listing(square_names(area))


def _flips(line: Record) -> Fact:
    message = say("{move} traps {squares}.", move=line.moves[0], squares=_named(line.end.flipped))
    return message, line.end.flipped


def _replies(line: Record) -> Fact:
    move, replies = line.moves[0], moves_of(line.end, WHITE)
    if line.end.turn is None:
        return _result(line)
    if not replies:
        return say("After {move} White has no move and passes, so you move again.", move=move), 0
    message = plural(
        "After {move} White has {count} move: {squares}.",
        "After {move} White has {count} moves: {squares}.",
        replies.bit_count(),
        move=move,
        squares=_named(replies),
    )
    return message, replies


def _result(line: Record) -> Fact:
    told = (
        markup("{} {}", colour_name(before.turn or BLACK), move)
        for before, move in zip(line.positions, line.moves, strict=False)
    )
    return markup("{}. {}", joined(", ", told), game_over(line.end)), 0


def _parity(line: Record) -> Fact:
    (pair,) = (region for region in regions(empty(line.start)) if region.bit_count() == 2)
    side = colour_name(last_mover(line, pair) or BLACK)
    last = say("{side} moves last in the pair {squares}:", side=side, squares=_named(pair))
    return joined(" ", [last, _result(line)[0]]), pair


def _corner(line: Record) -> Fact:
    if bits(move := line.moves[0]) & CORNERS:
        return say("{move} is yours for good: nothing lies beyond it to trap it.", move=move), 0
    return say("{move} is not a corner. The corners are a1, h1, a8 and h8.", move=move), CORNERS


def _guard(line: Record) -> Fact:
    move, trapped = line.moves[0], line.end.flipped
    if not (reply := reply_in(line)):
        return say("After {move} White cannot reach a corner.", move=move), 0
    message = say(
        "After {move} White takes the corner {corner}, by trapping {squares}.",
        move=move,
        corner=reply,
        squares=_named(trapped),
    )
    return message, trapped


def _wall(line: Record) -> Fact:
    move, flipped = line.moves[0], line.end.flipped
    if exposed := flipped & frontier(line.end, BLACK):
        added = say("{move} adds {squares} to your wall.", move=move, squares=_named(exposed))
        return added, exposed
    quiet = say("{move} flips only {squares}, on the inside.", move=move, squares=_named(flipped))
    return quiet, flipped


def _wedge(line: Record) -> Fact:
    if any(wedges(line, BLACK)):
        return say("{move} is a wedge: White cannot flip it along the edge.", move=line.moves[0]), 0
    return say("{move} is not between two white discs on an edge.", move=line.moves[0]), 0


def _gap(line: Record) -> Fact:
    move, reply = line.moves[0], reply_in(line)
    if reply:
        return say("{move} leaves a gap, and White wedges at {reply}.", move=move, reply=reply), 0
    return say("{move} leaves no gap between your discs on the edge.", move=move), 0


_GOALS: Final[dict[str, tuple[Text | None, Callable[[Record], Fact]]]] = {
    "flip": (None, _flips),
    "pass": (say("Which move leaves White with no move?"), _replies),
    "wipeout": (say("Which move flips every white disc, and so ends the game?"), _replies),
    "win": (say("Only a few squares are left. Which move wins?"), _result),
    "parity": (say("Only a few squares are left. Which move wins?"), _parity),
    "corner": (say("Take a corner."), _corner),
    "guard": (say("Which move keeps White out of the corners?"), _guard),
    "moves": (say("Which move leaves White the fewest moves?"), _replies),
    "wall": (say("Which move flips only discs on the inside?"), _wall),
    "wedge": (say("Which move is a wedge?"), _wedge),
    "gap": (say("Which move gives White no wedge?"), _gap),
}
"""Each goal's task, and its fact about a move. The task of flipping names the discs."""

_HOW_TO_MOVE = say("A square's name is its column and row. Tap its button to place a disc there.")
_MARKS = small(say("The red dot marks your new disc, and diamonds the discs that it flipped."))


class OthelloLesson(PlayedPuzzle):
    """The learner is Black. Each of `lines` is a move and what follows, the right one first."""

    @cached_property
    def lines(self) -> dict[str, Record]:
        start = Othello.set_up(Othello.after(wrap(self.content["game"], 2)).discs, BLACK)
        return {one[:2]: Record(start, tuple(wrap(one, 2))) for one in self.content["lines"]}

    @property
    def right(self) -> Record:
        return next(iter(self.lines.values()))

    @property
    def tree(self) -> Tree:
        return {move: ((), {} if move in self.right.moves[:1] else None) for move in self._offered}

    @property
    def _offered(self) -> tuple[str, ...]:
        return tuple(sorted(self.lines))

    @property
    def _target(self) -> int:
        return self.right.end.flipped if self.content["goal"] == "flip" else 0

    @property
    def task(self) -> Words:
        flip = say("Which move flips {squares}?", squares=_named(self._target))
        task = _GOALS[self.content["goal"]][0] or flip
        return markup("{} {} **{}**", DISCS[BLACK], say("You are Black."), task)

    def fact(self, line: Record) -> Fact:
        return _GOALS[self.content["goal"]][1](line)

    def position(self, attempt: Attempt) -> Blocks:
        start, wrong = self.right.start, self.wrong_move(attempt) or ""
        if attempt.moves:
            fact, framed = self.fact(self.right)
            shown = picture(self.right.end, framed=framed, named=())
            return [
                replace(shown, caption=_MARKS) if self._target else shown,
                markup("✅ {}", fact),
            ]
        line = self.lines.get(wrong)
        framed, reply = (self.fact(line)[1], reply_in(line)) if line else (0, "")
        return [
            picture(start, "", wrong, reply, self._target or framed, self._offered),
            small(_HOW_TO_MOVE) if self._target and not wrong else None,
        ]

    def refutation(self, attempt: Attempt, move: str) -> Words:
        return markup("❌ {} {}", self.fact(self.lines[move])[0], say("Try another."))

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        line, (fact, framed) = self.right, self.fact(self.right)
        first = picture(line.start, line.moves[0], named=self._offered)
        later = (picture(one, framed=framed, named=()) for one in line.positions[1:])
        return [SolutionStep([shown], fact) for shown in (first, *later)]


def _set(goal: str, game: str, offered: str) -> dict[str, Any]:
    return {"goal": goal, "game": game, "lines": offered.split()}


LESSONS: Final = (
    PuzzleLesson(
        "flipping",
        say("Flipping discs"),
        say(
            "Place a black disc so that white discs are trapped in a straight line between it and "
            "another black one: across, down or diagonally. Every trapped disc flips to black, "
            "and a move must flip at least one."
        ),
        [
            _set("flip", "", "f5 c4 d3"),
            _set("flip", "f5d6c3d3c4f4", "c5 c6 f6"),
            _set("flip", "f5f4e3f6", "g5 e6 g4"),
        ],
    ),
    PuzzleLesson(
        "passing",
        say("Passing, and the end"),
        say(
            "A player who can flip nothing has no move, and passes. When neither can move the "
            "game is over, and whoever has more discs wins."
        ),
        [
            _set("pass", "e6d6c5b4c7f4d3e7b6d2a3a7a5b8", "d8 e3 f8"),
            _set("wipeout", "e6f4e3f6g5d6e7f5", "c5 c4 c7"),
            _set(
                "win",
                "c4c3d3e3f6c6d6c5f3e6b6d7c8g3b3b4b5d8e8a4e7a3f5c7f2f4d2f8g4g6h7b8e2d1c1g5e1h6a5h8"
                "c2a6g7f1f7g8g1b2h4h2h3g2h1b7a7a8b1a1",
                "a2h5 h5a2",
            ),
        ],
    ),
    PuzzleLesson(
        Motif.CORNER_GIVEN.value,
        say("Corners"),
        say(
            "A disc in a corner can never be trapped, so it is yours to the end. Take a corner "
            "when you can, and check that your move does not let White take one."
        ),
        [
            _set("corner", "f5f6f7g7d3g5h5f8", "h8 e7"),
            _set("corner", "e6f6d3c3b3c5d6e7f7g7e8d2g8f8", "h8 c2 e1 g6"),
            _set("guard", "c4c5c6b5b6b3c3b2a2f4f3d6e6f6b4a4", "d3 a3a1 c2a1"),
        ],
    ),
    PuzzleLesson(
        Motif.BESIDE_CORNER.value,
        say("Beside a corner"),
        say(
            "To take a corner, White has to trap a disc of yours that is next to it. So stay off "
            "the three squares beside an empty corner, above all the diagonal one."
        ),
        [
            _set("guard", "d3c3f5f6c4e3", "f4 b2a1 g7h8"),
            _set("guard", "d3c3b3d2e6b2c2f6", "c4 a2a1 b1a1"),
            _set("guard", "e6f4f3f2g3c6e1f6e3g2", "c5 g1h1 h2h1"),
        ],
    ),
    PuzzleLesson(
        Motif.MOVES.value,
        say("Few discs, many moves"),
        say(
            "Discs count only at the end, and until then each of yours is something for White to "
            "trap. Flip few, so that White runs short of moves and has to play a bad one."
        ),
        [
            _set("moves", "f5d6c3g5g6f3", "d3 c5 d7"),
            _set("moves", "d3c5c6e3b5a5a4c7", "a6 d6 f5"),
            _set("moves", "e6d6c5b4c7f4d3e7b6d2a3a7", "a5 f8 g3"),
        ],
    ),
    PuzzleLesson(
        Motif.WALL.value,
        say("Walls"),
        say(
            "Your discs that touch an empty square are your wall, and White needs them in order "
            "to move. Flip discs on the inside, which touch no empty square, even diagonally."
        ),
        [
            _set("wall", "d3c3c4e3f4f5", "f3 d2 g5"),
            _set("wall", "c4c5f6f3e3d3", "c3 b5 e2"),
            _set("wall", "c4c3d3c5b6e2c2d2", "e3 e6 f2"),
        ],
    ),
    PuzzleLesson(
        Motif.WEDGE.value,
        say("Edges and wedges"),
        say(
            "A disc on an edge can be flipped only along that edge. So a wedge, a disc played "
            "between two of the other colour there, is hard to shift and often wins a corner."
        ),
        [
            _set("wedge", "f5f4f3d6c7d7e7d8c4f7c6b8", "c8 e6 e8"),
            _set("wedge", "d3e3f2c2c3c6f5d2b1g1b7b2e2e1", "f1 d1 f3"),
            _set("gap", "d3c5b6e3f3c2d2e2c6c3d1f2", "e1 b1c1 f1e1"),
        ],
    ),
    PuzzleLesson(
        Motif.LAST_MOVE.value,
        say("The last move"),
        say(
            "Near the end the empty squares lie in separate groups, and whoever moves last in a "
            "group tends to keep what they flip. Play in a group of one or three, and leave pairs "
            "for White to start."
        ),
        [
            _set(
                "parity",
                "e6d6c3f3f4d3c4b3c6c5b5a6a4c7b6d7g2g3e7a5a7f6d8c8e8f8e3f2d2h1b4a3c2c1e2a8d1e1b2b1"
                "f1g1g4b7a1h4h2a2h3f7g6f5h5g5g7h8g8",
                "b8h6h7 h6h7b8 h7h6b8",
            ),
            _set(
                "parity",
                "f5f6c4g5h5h4f7h6c5f4c3e6f3e3d3c6d6b5b4d7g4h3h2g6g7g2e7e8e2h8h1c7h7g3b7b6f2a3a4g1"
                "d2b2f1e1d1c2b1c1a1a5a6a7b3f8g8a8b8",
                "a2d8c8 c8d8a2 d8c8a2",
            ),
            _set(
                "parity",
                "f5f6e6d6g7h8e7f8c5e3d3d2f2g5c3f3f4e2c6b4g6g1f1e1b3d7c7g4d1c1c4f7c2a3a4b7b6b1a2a6"
                "h4h3a8b8h5b5b2h7a5g3g8a1h6a7c8",
                "g2h2h1e8d8 d8e8g2h2h1 e8d8g2h2h1",
            ),
        ],
    ),
)

THEME_OF: Final = {motif: motif.value for motif in Motif} | {
    Motif.CORNER_MISSED: Motif.CORNER_GIVEN.value,
    Motif.SAFE_MOVES: Motif.MOVES.value,
    Motif.EDGE: Motif.WEDGE.value,
}
"""The lesson on each kind of mistake, which is also its theme in puzzles and in `/stats`."""
