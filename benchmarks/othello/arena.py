"""Matches from balanced openings, each played with both colours."""

from collections.abc import Callable
from random import Random
from statistics import fmean
from time import perf_counter

from benchmarks.sampling import standard_error
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.openings import balanced_openings
from engines.othello.players import choose
from engines.othello.rules import BLACK, WHITE, Othello
from engines.othello.warm import warm_up

Player = Callable[[Othello], str]


def engine(milliseconds: float, *, probcut: bool = True) -> Player:
    limits = Limits(seconds=milliseconds / 1000, probcut=probcut)
    return lambda view: analyse(view, limits).move


def level(name: str, rng: Random) -> Player:
    return lambda view: choose(view, name, rng)


def match(title: str, one: Player, other: Player, games: int) -> None:
    """Print how `one` did. A draw is half a point, and the error is over pairs of games."""
    warm_up()
    margins: list[int] = []
    thinking: dict[Player, list[float]] = {one: [], other: []}
    for opening in balanced_openings()[: games // 2]:
        for seat in (BLACK, WHITE):
            game = Othello.after(opening)
            while game.turn is not None:
                player, start = one if game.turn == seat else other, perf_counter()
                game = game.then(player(game))
                thinking[player].append(1000 * (perf_counter() - start))
            margins.append(game.score[seat] - game.score[1 - seat])

    points = [0.5 if margin == 0 else float(margin > 0) for margin in margins]
    pairs = [fmean(points[first : first + 2]) for first in range(0, len(points), 2)]
    print(
        f"{title}: {fmean(pairs):.1%} ± {standard_error(pairs):.1%}"
        f" in {len(points)} games (+{points.count(1)} ={points.count(0.5)} -{points.count(0)}),"
        f" {fmean(margins):+.1f} discs a game;"
        f" {fmean(thinking[one]):.2f} ms a move (longest {max(thinking[one]):.0f})"
        f" against {fmean(thinking[other]):.2f}",
        flush=True,
    )
