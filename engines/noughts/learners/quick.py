"""`quick`: the shared learner's rule. It remembers positions, and `judgement.py` values them."""

from collections.abc import Iterable, Sequence

from engines.noughts.board import (
    EMPTY_BOARD,
    after,
    legal_cells,
    seat_to_move,
    winner,
    winning_cells,
)
from engines.noughts.games import BoardMove, FinishedGame, replay
from engines.noughts.learners.judgement import DISCOUNT, Judgement, judge
from engines.noughts.learners.memory import (
    CountingRule,
    Measure,
    Opinion,
    ProvedResult,
    Row,
    Rows,
    only_the_best,
)
from engines.noughts.remarks import RemarkKind, about_last_of
from engines.noughts.symmetry import distinct_moves, folded_move, position_after, position_of
from engines.remarks import Remark

_PROOF_NEWS = {
    ProvedResult.LOSES: RemarkKind.MOVE_LOSES,
    ProvedResult.WINS: RemarkKind.MOVE_WINS,
    ProvedResult.DRAWS: RemarkKind.MOVE_DRAWS,
}


class QuickRule(CountingRule):
    """A row counts the games that had a move. It is 0 for one seen only in the learner's replays.

    Play depends only on which rows exist, so repeating a game adds no weight to it.
    """

    positions_in_all = 765

    def __init__(self, rows: Rows | None = None) -> None:
        self._judgement = judge(frozenset())
        super().__init__(rows)

    @property
    def positions_known(self) -> int:
        return len(self._judgement.values)

    @property
    def knows_lines(self) -> bool:
        return self._judgement.knows_lines

    @property
    def mistakes_known(self) -> int:
        """How many of the moves seen are proved to lose from a position that was not yet lost."""
        judgement = self._judgement
        return sum(
            judgement.proof(reply) is ProvedResult.LOSES
            for position in judgement.values
            if judgement.proof(position) is not ProvedResult.WINS
            for reply in distinct_moves(position)
            if reply in judgement.values
        )

    def turning_point(self, moves: Iterable[int], seat: int) -> BoardMove:
        own = replay(moves).moves_of(seat)
        judgement = self._judgement
        losing = (
            move for move in own if judgement.proof(position_after(*move)) is ProvedResult.LOSES
        )
        return next(losing, own[-1])

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        return {folded_move(*move): 1}

    def absorb(self, rows: Rows) -> None:
        with self._absorbing:
            self._judgement = _having_seen(self._judgement, rows)

    def _weights(self, board: str) -> dict[int, float]:
        return _favourites(self._judgement, board)

    def _opinion(self, move: BoardMove) -> Opinion:
        judgement, position = self._judgement, position_after(*move)
        if (proof := judgement.proof(position)) is not None:
            return Opinion(Measure.PROOF, proof)
        measure = Measure.HUNCH if position in judgement.values else Measure.GUESS
        return Opinion(measure, judgement.value(position))

    def _lesson(self, game: FinishedGame, seat: int | None) -> dict[Row, int]:
        """The game's rows, and those of each replay in which the winner's same cells still win."""
        rows = super()._lesson(game, seat)
        if game.winner is None:
            return rows
        script = [move.cell for move in game.moves_of(game.winner)]
        judgement = _having_seen(self._judgement, rows)
        # Each lost replay proves one more of the learner's moves wrong, so this loop ends.
        while lost := _replay_lost(judgement, game.winner, script):
            rows = {folded_move(*move): 0 for move in replay(lost).moves} | rows
            judgement = _having_seen(judgement, rows)
        return rows

    def _remark(self, game: FinishedGame, seat: int | None) -> Remark | None:
        before = self._judgement
        now = _having_seen(before, self._lesson(game, seat))
        if now.knows_lines and not before.knows_lines:
            beaten = seat is not None and game.winner != seat
            return Remark(RemarkKind.WILL_BLOCK if beaten else RemarkKind.MUST_BLOCK)
        return _new_proof(game, seat, before, now) or _new_positions(before, now)


def _favourites(judgement: Judgement, board: str) -> dict[int, float]:
    values = {}
    for cell in legal_cells(board):
        position = position_after(board, cell)
        values[cell] = judgement.value(position)
        if values[cell] == -DISCOUNT:
            # Against a fork every move loses, but to block neither line would look like ignorance.
            values[cell] -= len(winning_cells(position))
    return only_the_best(values)


def _having_seen(judgement: Judgement, rows: Rows) -> Judgement:
    shown = {position for position, _ in rows} | {position_after(*row) for row in rows}
    new = shown.difference(judgement.values)
    return judge(frozenset(new.union(judgement.values))) if new else judgement


def _replay_lost(
    judgement: Judgement, seat: int, script: Sequence[int], board: str = EMPTY_BOARD
) -> list[int] | None:
    """The rest of a game that the learner could lose if `seat` plays `script` in order, or None."""
    if not legal_cells(board):
        return [] if winner(board) == seat else None
    if seat_to_move(board) == seat:
        cells, script = [cell for cell in script[:1] if cell in legal_cells(board)], script[1:]
    else:
        cells = [cell for cell, weight in _favourites(judgement, board).items() if weight]
    for cell in cells:
        if (rest := _replay_lost(judgement, seat, script, after(board, cell))) is not None:
            return [cell, *rest]
    return None


def _new_proof(
    game: FinishedGame, seat: int | None, before: Judgement, now: Judgement
) -> Remark | None:
    """The earliest mistake that the game has proved, or else the earliest good move."""
    proved = [
        (move, now.proof(position_after(*move)))
        # The first move always draws, and a forced one is no news.
        for move in game.moves[1:8]
        if before.proof(position_after(*move)) is None
        # A move in a position that was lost anyway is no mistake.
        and now.proof(position_of(move.board)) is not ProvedResult.WINS
    ]
    own = game.moves_of(seat) if seat is not None else ()
    for wanted, news in _PROOF_NEWS.items():
        if moves := [move for move, proof in proved if proof is wanted]:
            move = next((move for move in moves if move in own), moves[0])
            own_mistake = wanted is ProvedResult.LOSES and move in own
            so_far = game.moves[: game.moves.index(move) + 1]
            return about_last_of(so_far, RemarkKind.OWN_MOVE_LOSES if own_mistake else news)
    return None


def _new_positions(before: Judgement, now: Judgement) -> Remark | None:
    count = len(now.values) - len(before.values)
    return Remark(RemarkKind.NEW_POSITIONS, {"count": count}) if count else None
