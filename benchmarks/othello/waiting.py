"""What people and the host wait for: a picture, a hint, a review, and the study of a game."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.sampling import standard_error
from cogs.othello.pictures import board
from engines.othello import book
from engines.othello.analysis import BUDGETS, score_moves
from engines.othello.engine import hint
from engines.othello.players import choose
from engines.othello.records import Record
from engines.othello.review import chosen, judge
from engines.othello.rules import Othello
from engines.othello.warm import warm_up

GAMES = 3


def played(level: str, rng: Random) -> Othello:
    game = Othello()
    while game.turn is not None:
        game = game.then(choose(game, level, rng))
    return game


def review(game: Othello) -> None:
    record = Record(moves=game.moves)
    for number in chosen(record):
        judge(record, number)


def study(game: Othello) -> None:
    entries: dict[bytes, book.BookEntry] = {}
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
    for look, budget in enumerate(BUDGETS, start=1):
        time(f"Analysis, look {look}", partial(score_moves, budget=budget), positions[:: look**2])
    time("Review", review, games)
    time("Study", study, games)
