"""Opponents and matches for the noughts-and-crosses benchmarks."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from benchmarks.sampling import standard_error
from engines.noughts.board import EMPTY_BOARD, after, legal_cells, seat_to_move, winner
from engines.noughts.learners.memory import LearningRule
from engines.noughts.rules import Noughts
from engines.noughts.solver import adversary, best_cells, move_value

Player = Callable[[str], int]
Shortlist = Callable[[str], Sequence[int]]


def picking_from(shortlist: Shortlist, rng: Random) -> Player:
    return lambda board: rng.choice(shortlist(board))


def worst_cells(board: str) -> list[int]:
    """The moves of someone who is trying to lose."""
    values = {cell: move_value(board, cell) for cell in legal_cells(board)}
    return [cell for cell, value in values.items() if value == min(values.values())]


def most_damaging(chance: Callable[[str], float]) -> Shortlist:
    """The moves that keep an `adversary`'s chance at its highest."""
    return lambda board: [
        cell for cell in legal_cells(board) if chance(after(board, cell)) == chance(board)
    ]


def play_out(one: Player, seat: int, other: Player) -> tuple[list[int], int | None]:
    """The moves and the winner of a game in which `one` has `seat`."""
    board, moves = EMPTY_BOARD, []
    while legal_cells(board):
        moves.append((one if seat_to_move(board) == seat else other)(board))
        board = after(board, moves[-1])
    return moves, winner(board)


def loses_to(shortlist: Shortlist, memory: LearningRule, seat: int, rng: Random) -> bool:
    """Play one game, and learn from it."""
    moves, won_by = play_out(
        lambda board: memory.choose(board, rng), seat, picking_from(shortlist, rng)
    )
    memory.absorb(memory.lesson(Noughts.replay(moves), seat))
    return won_by == 1 - seat


def against_perfect(memory: LearningRule, games: int, rng: Random) -> list[bool]:
    """Whether each game was lost, sides alternating."""
    return [loses_to(best_cells, memory, game % 2, rng) for game in range(games)]


def losses_until_unbeatable(memory: LearningRule, rng: Random, most_games: int = 5000) -> int:
    """Sides alternate for as long as the adversary can win on both."""
    losses = 0
    for game in range(most_games):
        for seat in (game % 2, 1 - game % 2):
            chance = adversary(memory.policy, seat)
            if chance(EMPTY_BOARD) > 0:
                losses += loses_to(most_damaging(chance), memory, seat, rng)
                break
        else:
            return losses
    raise RuntimeError(f"Still beatable after {most_games:,} games.")


def chance_of_same_taps(
    memory: LearningRule, seat: int, taps: Sequence[int], board: str = EMPTY_BOARD
) -> float:
    """The exact chance that playing `taps` in order, from `seat`, beats the memory."""
    if not legal_cells(board):
        return float(winner(board) == seat)
    if seat_to_move(board) != seat:
        replies = ((after(board, cell), p) for cell, p in memory.policy(board).items() if p)
        return sum(p * chance_of_same_taps(memory, seat, taps, reply) for reply, p in replies)
    if not taps or taps[0] not in legal_cells(board):
        return 0.0
    return chance_of_same_taps(memory, seat, taps[1:], after(board, taps[0]))


def summary(counts: Sequence[int]) -> str:
    """The mean with its standard error, and the worst run."""
    return f"{fmean(counts):.1f} ± {standard_error(counts):.1f} (worst {max(counts)})"
