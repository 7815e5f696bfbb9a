"""What people and the host wait for: a picture, a hint, a review, and the study of a game."""

from collections.abc import Callable
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.sampling import standard_error
from cogs.othello.pictures import board
from engines.othello import book
from engines.othello.engine import hint
from engines.othello.players import choose
from engines.othello.review import assess
from engines.othello.rules import Othello
from engines.othello.warm import warm_up

GAMES = 3


def played(level: str, rng: Random) -> Othello:
    game = Othello()
    while game.turn is not None:
        game = game.then(choose(game, level, rng))
    return game


def review(game: Othello) -> None:
    for number in range(1, len(game.moves) + 1):
        assess(game, number)


def study(game: Othello) -> None:
    entries: dict[bytes, book.Entry] = {}
    while changes := book.study(game.moves, entries):
        entries |= changes


def time(name: str, job: Callable[[Othello], object], games: list[Othello]) -> None:
    times = []
    for game in games:
        start = process_time()
        job(game)
        times.append(1000 * (process_time() - start))
    error = standard_error(times)
    print(f"{name}: {fmean(times):,.1f} ± {error:,.1f} ms of processor time, {len(times)} runs")


if __name__ == "__main__":
    warm_up()
    games = [played("5", Random(seed)) for seed in range(GAMES)]
    positions = [Othello.after(game.moves[:made]) for game in games for made in range(0, 50, 5)]
    for position in positions:
        board(position)
    time("Picture", board, positions)
    time("Hint", hint, positions)
    time("Review", review, games)
    time("Study", study, games)
