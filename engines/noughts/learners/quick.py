"""`quick`: the shared learner's rule. It remembers positions, and `judgement.py` values them."""

from collections.abc import Sequence

from engines.noughts.board import legal_cells, winning_cells
from engines.noughts.learners.judgement import DISCOUNT, Judgement, judge
from engines.noughts.learners.memory import CellRating, LearningRule, Measure, Rows, only_the_best
from engines.noughts.remarks import RemarkKind, about
from engines.noughts.rules import BoardMove, Noughts
from engines.noughts.symmetry import distinct_moves, folded_move, position_after, position_of
from engines.remarks import Remark

_PROOF_NEWS = {
    Measure.LOSES: RemarkKind.MOVE_LOSES,
    Measure.WINS: RemarkKind.MOVE_WINS,
    Measure.DRAWS: RemarkKind.MOVE_DRAWS,
}


class QuickRule(LearningRule):
    """A row counts the games that had a move. It is 0 for one seen only in the learner's replays.

    Play depends only on which rows exist, so repeating a game adds no weight to it.
    """

    positions_in_all = 765

    def __init__(self, rows: Rows | None = None) -> None:
        self.judgement = judge(frozenset())
        super().__init__(rows)

    @property
    def positions_known(self) -> int:
        return len(self.judgement.values)

    @property
    def mistakes_known(self) -> int:
        """How many of the moves seen are proved to lose from a position that was not yet lost."""
        judgement = self.judgement
        return sum(
            judgement.proof(reply) is Measure.LOSES
            for position in judgement.values
            if judgement.proof(position) is not Measure.WINS
            for reply in distinct_moves(position)
            if reply in judgement.values
        )

    def turning_point(self, game: Noughts) -> BoardMove:
        own, proof = game.turns(game.seat_to_move), self.judgement.proof
        return next((one for one in own if proof(position_after(*one)) is Measure.LOSES), own[-1])

    @staticmethod
    def credit(move: BoardMove, result: int) -> Rows:
        return {folded_move(*move): 1}

    def absorb(self, rows: Rows) -> None:
        with self._absorbing:
            self.judgement = _having_seen(self.judgement, rows)

    def _weights(self, board: str) -> dict[int, float]:
        return _favourites(self.judgement, board)

    def _rate(self, board: str, cell: int, chance: float) -> CellRating:
        judgement, position = self.judgement, position_after(board, cell)
        unproved = Measure.HUNCH if position in judgement.values else Measure.GUESS
        measure = judgement.proof(position) or unproved
        return CellRating(cell, chance, measure, judgement.value(position))

    def lesson(self, game: Noughts, seat: int | None = None) -> Rows:
        """The game's rows, and those of each replay in which the winner's same cells still win."""
        rows = dict(super().lesson(game))
        if game.winner is None:
            return rows
        script = game.moves[game.winner :: 2]
        judgement = _having_seen(self.judgement, rows)
        # Each lost replay proves one more of the learner's moves wrong, so this loop ends.
        while lost := _replay_lost(judgement, game.winner, script, Noughts()):
            rows = {folded_move(*move): 0 for move in lost.turns()} | rows
            judgement = _having_seen(judgement, rows)
        return rows

    def remark(self, game: Noughts, seat: int | None = None) -> Remark | None:
        before = self.judgement
        now = _having_seen(before, self.lesson(game))
        if now.knows_lines and not before.knows_lines:
            beaten = seat is not None and game.winner != seat
            return Remark(RemarkKind.WILL_BLOCK if beaten else RemarkKind.MUST_BLOCK)
        count = len(now.values) - len(before.values)
        counted = Remark(RemarkKind.NEW_POSITIONS, {"count": count}) if count else None
        return _new_proof(game, seat, before, now) or counted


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
    judgement: Judgement, seat: int, script: Sequence[int], game: Noughts
) -> Noughts | None:
    """A way that the learner could lose from here if `seat` plays `script` in order, or None."""
    if not game.choices():
        return game if game.winner == seat else None
    if game.seat_to_move == seat:
        cells, script = [cell for cell in script[:1] if cell in game.choices()], script[1:]
    else:
        cells = [cell for cell, weight in _favourites(judgement, game.board).items() if weight]
    endings = (_replay_lost(judgement, seat, script, game.after(cell)) for cell in cells)
    return next(filter(None, endings), None)


def _new_proof(game: Noughts, seat: int | None, before: Judgement, now: Judgement) -> Remark | None:
    """The earliest mistake that the game has proved, or else the earliest good move."""
    proved = [
        (move, now.proof(position_after(*move)))
        # The first move always draws, and a forced one is no news.
        for move in game.turns()[1:8]
        if before.proof(position_after(*move)) is None
        # A move in a position that was lost anyway is no mistake.
        and now.proof(position_of(move.board)) is not Measure.WINS
    ]
    own = game.turns(seat) if seat is not None else []
    for wanted, news in _PROOF_NEWS.items():
        if moves := [move for move, proof in proved if proof is wanted]:
            move = next((move for move in moves if move in own), moves[0])
            own_mistake = wanted is Measure.LOSES and move in own
            return about(game, move, RemarkKind.OWN_MOVE_LOSES if own_mistake else news)
    return None
