"""`quick`: the shared learner's rule. It remembers positions, and reasons from them."""

from engines.noughts.board import MARKS, legal_cells, seat_to_move
from engines.noughts.games import FinishedGame, Move
from engines.noughts.learners.judgement import Judgement, judge
from engines.noughts.learners.memory import (
    CountingMemory,
    Opinion,
    Rows,
    Verdict,
    kind_of_cell,
    only_the_best,
    whereabouts,
)
from engines.noughts.symmetry import folded_move, position_after, position_of


class Quick(CountingMemory):
    """A row holds how often a move was seen.

    Only the set of positions that the rows show is kept, so repeating a game sways nothing.
    """

    summary = "Works out what it can from both sides' moves. Soon unbeatable."
    positions_in_all = 765

    def __init__(self, rows: Rows | None = None) -> None:
        self._judgement = judge(frozenset())
        super().__init__(rows)

    @property
    def positions_known(self) -> int:
        return len(self._judgement.values)

    @staticmethod
    def credit(move: Move, result: int) -> Rows:
        return {folded_move(*move): 1}

    def absorb(self, rows: Rows) -> None:
        with self._absorbing:
            self._judgement = _having_seen(self._judgement, rows)

    def _weights(self, board: str) -> dict[int, float]:
        judgement = self._judgement
        return only_the_best(
            {cell: judgement.value(position_after(board, cell)) for cell in legal_cells(board)}
        )

    def _opinion(self, move: Move) -> Opinion:
        judgement, position = self._judgement, position_after(*move)
        if verdict := judgement.verdict(position):
            return Opinion(verdict.value, "proved")
        figure = f"{judgement.value(position):+z.2f}".replace("+0.00", "0")
        return Opinion(figure, "hunch" if position in judgement.values else "untried")

    def _remark(self, game: FinishedGame, seat: int | None) -> str | None:
        before = self._judgement
        now = _having_seen(before, self._lesson(game, seat))
        return _new_proof(game, seat, before, now) or _new_positions(before, now)


def _having_seen(judgement: Judgement, rows: Rows) -> Judgement:
    shown = {position for position, _ in rows} | {position_after(*row) for row in rows}
    new = shown.difference(judgement.values)
    return judge(frozenset(new.union(judgement.values))) if new else judgement


def _new_proof(
    game: FinishedGame, seat: int | None, before: Judgement, now: Judgement
) -> str | None:
    """The earliest mistake that the game has proved, or else the earliest good move."""
    proved = [
        (move, now.verdict(position_after(*move)))
        for move in game.moves
        if before.verdict(position_after(*move)) is None
        # A move in a position that was lost anyway is no mistake, and a forced one is no news.
        and now.verdict(position_of(move.board)) is not Verdict.WINS
        and len(legal_cells(move.board)) > 1
    ]
    own = game.moves_of(seat) if seat is not None else ()
    for wanted in (Verdict.LOSES, Verdict.WINS, Verdict.DRAWS):
        if moves := [move for move, verdict in proved if verdict is wanted]:
            move = next((move for move in moves if move in own), moves[0])
            return _sentence(move, wanted, own=move in own)
    return None


def _sentence(move: Move, verdict: Verdict, *, own: bool) -> str:
    fact = f"{kind_of_cell(move.cell)} {verdict}"
    if not own:
        return f"Noted: {fact} for {MARKS[seat_to_move(move.board)]} ({whereabouts(move)})."
    opening = "Never again" if verdict is Verdict.LOSES else "Now I know"
    return f"{opening}: {fact} ({whereabouts(move)})."


def _new_positions(before: Judgement, now: Judgement) -> str | None:
    count = len(now.values) - len(before.values)
    if not count:
        return None
    return f"That showed me {count} position{'s' * (count > 1)} I had never seen."
