"""`parlour othello`."""

import json
import os
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Annotated

import typer

from bot.words.text import english
from cli.exits import fail
from cli.othello.files import read_file
from cli.othello.review import explained, json_of, text_of
from cli.status import StatusLine
from cli.stdin import BadLineLimit, input_lines
from cogs.othello.words import reading_notes
from engines.othello.files import WEIGHTS_FILE
from engines.othello.gtp import GtpSession
from engines.othello.limits import SearchResult
from engines.othello.players import LEVELS, choose
from engines.othello.records import Record
from engines.othello.review import chosen
from engines.othello.rules import BLACK, COLOURS, Othello
from engines.othello.warm import warm_up

_QUIET_SECONDS = 2.0
_MOST_EMPTIES = 32
"""Each further empty square doubles the time or more, and this many can already take hours."""

app = typer.Typer(help="Othello tools.", no_args_is_help=True)


@app.command()
def gtp(
    level: Annotated[str, typer.Option(help="greedy, or 1 to 8.")] = "8",
    ms: Annotated[
        int | None,
        typer.Option(
            min=1, max=86_400_000, help="Milliseconds a move, instead of the level's own."
        ),
    ] = None,
) -> None:
    """Play through the Go Text Protocol, as GRhino does."""
    if (level := level.strip().lower()) not in LEVELS:
        raise typer.BadParameter(f"choose one of {', '.join(LEVELS)}.", param_hint="--level")
    if limits := LEVELS[level].limits:
        warm_up()
        limits = replace(limits, nodes=None, seconds=ms / 1000) if ms else limits
    conversation = GtpSession(partial(choose, name=level, rng=Random(), limits=limits))
    bad_lines = BadLineLimit(10_000)
    with _interruptible():
        for line in input_lines():
            answer = conversation.answer(line) if isinstance(line, str) else f"? {line}\n\n"
            typer.echo(answer, nl=False)
            bad_lines.note(was_used=answer.startswith("="))
            if conversation.over:
                break


@app.command()
def solve(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="Positions, or games that lead to them; - for standard input."),
    ],
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Threads to search with.", show_default="all cores"),
    ] = None,
) -> None:
    """Print the best move and the exact score of each endgame in a file."""
    # One bad problem refuses the file, so that the answers always line up with the problems.
    records = read_file(file, _problem_in)
    from engines.othello.fast.searcher import Team

    solver = Team(threads or _cores())
    with _interruptible():
        for record in records:
            problem = _problem_in(record)
            # The answer is for the board as it was written, so mirroring needs no note.
            _tell_notes(replace(record, mirrored=False))
            if record.moves:
                side = COLOURS[problem.stated_seat]
                typer.echo(f"Line {record.line}: The score is {side}'s.", err=True)
            start = perf_counter()
            with StatusLine(_QUIET_SECONDS) as status:
                answer = solver.solve(problem, partial(_tell_progress, status, record))
            cost = f"{answer.nodes:,} nodes, {perf_counter() - start:.2f} s"
            typer.echo(f"{record.as_written(answer.move)} {round(answer.score):+d} ({cost})")


@app.command()
def review(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="Games as transcripts, PGN, GGF or SGF; - for standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each game.")] = False,
) -> None:
    """Say how many discs each move of a game lost, what was better, and why."""
    records = read_file(file, _require_moves)
    warm_up()
    with _interruptible(), ThreadPoolExecutor(_cores()) as pool:
        for count, record in enumerate(records, start=1):
            _tell_notes(record)
            moves = {}
            with StatusLine(_QUIET_SECONDS) as status:
                for move, reason in pool.map(partial(explained, record), chosen(record)):
                    status.show(f"Game {count} of {len(records)}: move {move.number}")
                    moves[move] = reason
            if as_json:
                typer.echo(json.dumps(json_of(record, moves)))
            else:
                typer.echo("\n" * (count > 1) + text_of(record, moves))


@app.command()
def train(
    output: Annotated[
        Path, typer.Option(dir_okay=False, help="Where to write the weights.")
    ] = Path("othello-weights.npz"),
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="The seed of the games.")] = 0,
    scale: Annotated[
        float, typer.Option(min=0, max=100, help="Play this multiple of the usual number of games.")
    ] = 1.0,
) -> None:
    """Learn the evaluation from nothing, by self-play. Run it again to go on after a break."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    if not scale > 0:
        fail("--scale must be more than 0.")
    if not output.parent.is_dir():
        fail(f"There is no folder {output.parent} to write {output.name} in.")
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=Console(stderr=True))
    bars: dict[str, TaskID] = {}

    def report(stage: str, done: int, total: int) -> None:
        if stage not in bars:
            bars[stage] = progress.add_task(stage, total=total)
        progress.update(bars[stage], completed=done)

    with progress.console.status("Compiling the engine"):
        from engines.othello import training
    try:
        with progress:
            training.train(checkpoint, report, seed=seed, scale=scale).save(output)
    except (training.UnusableCheckpoint, OSError) as error:
        fail(str(error))
    checkpoint.unlink()
    typer.echo(f"Wrote {output}. The engine plays with the weights in {WEIGHTS_FILE}.")


def _require_moves(record: Record) -> None:
    if not chosen(record):
        fail(f"Line {record.line}: That is a position, with no moves to review.")


def _problem_in(record: Record) -> Othello:
    """A board is solved for the side that it names, and a game for whoever is to move."""
    end = record.end
    if end.turn is not None and end.empties > _MOST_EMPTIES:
        too_many = f"{end.empties} squares are empty, and the limit is {_MOST_EMPTIES}."
        fail(f"Line {record.line}: {too_many}")
    return Othello.set_up(end.discs, end.turn or BLACK) if record.moves else end


def _tell_notes(record: Record) -> None:
    for note in reading_notes(record):
        typer.echo(f"Line {record.line}: {english(note)}", err=True)


def _tell_progress(status: StatusLine, record: Record, so_far: SearchResult) -> None:
    guess = f"{record.as_written(so_far.move)} {round(so_far.score):+d}"
    status.show(f"Solving line {record.line}: {so_far.nodes:,} nodes, best so far about {guess}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C end the process at once. Python would wait for the compiled search to finish."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
