"""Othello's lessons. Each move on offer is answered with a fact that a newcomer can check."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from textwrap import wrap
from typing import Final

from bot.screens.screen import Button, ButtonStyle, row
from bot.words.text import Text, Words, joined, listing, markup, plural, say, small
from bot.workers import Workers
from cogs.othello.position import DISCS, empty_squares_note, picture
from cogs.othello.words import colour_name, game_over
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, PuzzleLesson, SolutionStep, TapId
from engines.othello.areas import CORNERS, empty, frontier, moves_of, regions
from engines.othello.bitboard import bits, square_names
from engines.othello.files import LESSONS_FILE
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
    return say("{move} flips {squares}.", move=line.moves[0], squares=_named(line.end.flipped)), 0


def _replies(line: Record) -> Fact:
    move, replies = line.moves[0], moves_of(line.end, WHITE)
    if line.end.turn is None:
        won = say("White has no discs left, so nobody can move, and you win.")
        return joined(" ", [won, empty_squares_note(line.end)]), 0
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
    passed = any(one.turn == BLACK and one.passed == WHITE for one in line.positions)
    note = say("White had no move, and passed.") if passed else None
    return joined(" ", [markup("{}.", joined(", ", told)), note, game_over(line.end)]), 0


def _parity(line: Record) -> Fact:
    (pair,) = (region for region in regions(empty(line.start)) if region.bit_count() == 2)
    side = colour_name(last_mover(line, pair) or BLACK)
    last = say("{side} moves last in the pair {squares}.", side=side, squares=_named(pair))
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
        corner = moves_of(line.end, BLACK) & CORNERS
        values: dict[str, Words] = {"move": line.moves[0], "corner": _named(corner)}
        return say("{move} is a wedge, and lets you take {corner} next.", **values), corner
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
    "win": (say("Which move wins the game?"), _result),
    "parity": (say("Which move wins the game?"), _parity),
    "corner": (say("Take a corner."), _corner),
    "guard": (say("Which move keeps White out of the corners?"), _guard),
    "moves": (say("Which move leaves White the fewest moves?"), _replies),
    "wall": (say("Which move flips only discs on the inside?"), _wall),
    "wedge": (say("Which move is a wedge?"), _wedge),
    "gap": (say("Which move gives White no wedge?"), _gap),
}
"""Each goal's task, and its fact about a move. The task of flipping names the discs."""

_NAMES = small(say("e5 means column e, row 5. Tap a square's button to put your disc there."))
_MARKS = small(say("A red dot marks the newest disc, and diamonds the discs that it flipped."))


class OthelloLesson(PlayedPuzzle):
    """The learner is Black. An attempt's `draft` is the move whose outcome is on the board."""

    @cached_property
    def lines(self) -> dict[str, Record]:
        """Each move on offer and what follows it. The right one is first."""
        game = Othello.after(wrap(self.content["game"].strip("-"), 2))
        start = Othello.set_up(game.discs, BLACK)
        return {one[:2]: Record(start, tuple(wrap(one, 2))) for one in self.content["lines"]}

    @property
    def right(self) -> Record:
        return next(iter(self.lines.values()))

    @property
    def tree(self) -> Tree:
        return {one: ((), {} if one == self.right.moves[0] else None) for one in sorted(self.lines)}

    @property
    def _target(self) -> int:
        return self.right.end.flipped if self.content["goal"] == "flip" else 0

    @property
    def task(self) -> Words:
        flip = say("Which move flips {squares} (framed in gold)?", squares=_named(self._target))
        task = _GOALS[self.content["goal"]][0] or flip
        return markup("{} {} **{}**", DISCS[BLACK], say("You are Black."), task)

    def fact(self, line: Record) -> Fact:
        """The discs that a task names stay framed, whichever move is played."""
        words, framed = _GOALS[self.content["goal"]][1](line)
        return words, self._target or framed

    def play(self, move: str, attempt: Attempt) -> Attempt:
        return replace(super().play(move, attempt), draft=move.partition(".")[2])

    def position(self, attempt: Attempt) -> Blocks:
        if not (line := self.lines.get(attempt.draft)):
            start = picture(self.right.start, framed=self._target, named=tuple(self.lines))
            return [start, _NAMES if self._target else None]
        fact, framed = self.fact(line)
        if missing := self._target & ~line.end.flipped:
            fact = joined(" ", [fact, say("It misses {squares}.", squares=_named(missing))])
        shown = picture(line.end, framed=framed, named=())
        return [
            replace(shown, caption=_MARKS) if self._target else shown,
            markup("{} {}", "✅" if line is self.right else "❌", fact),
        ]

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        if attempt.draft in self.lines:
            return [row(Button(say("Take it back"), tap_id("back"), ButtonStyle.primary))]
        return super().controls(attempt, tap_id)

    def refutation(self, attempt: Attempt, move: str) -> Words:
        return say("Try another.")

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        line, (fact, framed) = self.right, self.fact(self.right)
        first = picture(line.start, line.moves[0], framed=self._target, named=tuple(self.lines))
        later = (picture(one, framed=framed, named=()) for one in line.positions[1:])
        return [SolutionStep([shown], fact) for shown in (first, *later)]


def _lesson(theme: str, title: Text, idea: Text) -> PuzzleLesson:
    rows = map(str.split, LESSONS_FILE.read_text("ascii").splitlines())
    positions = [{"goal": r[1], "game": r[2], "lines": r[3:]} for r in rows if r[0] == theme]
    return PuzzleLesson(str(theme), title, idea, positions)


LESSONS: Final = (
    _lesson(
        "flipping",
        say("Flipping discs"),
        say(
            "Each turn you add a black disc, so that it and another of yours trap white ones in a "
            "line: across, down or diagonally. All the trapped discs flip to black."
        ),
    ),
    _lesson(
        "passing",
        say("Passing, and the end"),
        say(
            "A move must flip something, and a player who has no move passes. When neither can "
            "move the game is over, and whoever has more discs wins."
        ),
    ),
    _lesson(
        Motif.CORNER_GIVEN,
        say("Corners"),
        say(
            "A disc in a corner can never be trapped, so it is yours to the end. Take a corner "
            "when you can, and check that your move does not let White take one."
        ),
    ),
    _lesson(
        Motif.BESIDE_CORNER,
        say("Beside a corner"),
        say(
            "To take a corner, White has to trap a disc of yours that is next to it. So stay off "
            "the three squares beside an empty corner, and especially the diagonal one."
        ),
    ),
    _lesson(
        Motif.MOVES,
        say("Few discs, many moves"),
        say(
            "Discs count only at the end, and until then each of yours is something for White to "
            "trap. Flip few, so that White runs short of moves and has to play a bad one."
        ),
    ),
    _lesson(
        Motif.WALL,
        say("Walls"),
        say(
            "Your discs that touch an empty square are your wall, and White needs them in order "
            "to move. Flip discs on the inside, which touch no empty square, even diagonally."
        ),
    ),
    _lesson(
        Motif.WEDGE,
        say("Edges and wedges"),
        say(
            "A disc on an edge can be flipped only along that edge. If it is a wedge, played "
            "between two of the other colour, it is hard to flip and often wins a corner."
        ),
    ),
    _lesson(
        Motif.LAST_MOVE,
        say("The last move"),
        say(
            "Near the end the empty squares form separate regions, and the last move in each is "
            "worth having. Play in a region of one or three squares, and let White start a pair."
        ),
    ),
)

THEME_OF: Final = {motif: motif.value for motif in Motif} | {
    Motif.CORNER_MISSED: Motif.CORNER_GIVEN.value,
    Motif.SAFE_MOVES: Motif.MOVES.value,
    Motif.EDGE: Motif.WEDGE.value,
}
"""The lesson on each kind of mistake, which is also its theme in puzzles and in `/stats`."""
