"""`parlour othello`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Annotated, NoReturn

import typer

from engines.othello.files import WEIGHTS_FILE
from engines.othello.gtp import Conversation
from engines.othello.players import LEVELS, play_as
from engines.othello.problems import BadProblem, Problem, Solver, read_problem
from engines.othello.warm import warm_up
from engines.text import NotText, decode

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
    player = LEVELS.get(level.strip().lower())
    if player is None:
        raise typer.BadParameter(f"choose one of {', '.join(LEVELS)}.", param_hint="--level")
    if player.limits is not None:
        warm_up()
        if ms is not None:
            player = replace(player, limits=replace(player.limits, nodes=None, seconds=ms / 1000))
    rng = Random()
    conversation = Conversation(lambda view: play_as(player, view, rng))
    with _interruptible():
        for line in sys.stdin.buffer:
            typer.echo(conversation.answer(line.decode("utf-8-sig", "replace")), nl=False)
            if conversation.over:
                break


@app.command()
def solve(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="Lines of BOARD SIDE, as in OBF files; - for standard input."),
    ],
) -> None:
    """Print the best move and the exact score of each endgame in a file."""
    problems = _read_problems(file.read())
    solver = Solver()
    with _interruptible():
        for problem in problems:
            start = perf_counter()
            answer = solver.solve(problem)
            cost = f"{answer.nodes:,} nodes, {perf_counter() - start:.2f} s"
            typer.echo(f"{answer.move} {answer.score:+d} ({cost})")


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
        _fail("--scale must be more than 0.")
    if not output.parent.is_dir():
        _fail(f"There is no folder {output.parent} to write {output.name} in.")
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
        _fail(str(error))
    checkpoint.unlink()
    typer.echo(f"Wrote {output}. The engine plays with the weights in {WEIGHTS_FILE}.")


def _read_problems(data: bytes) -> list[Problem]:
    """All of them or none, so that each line printed answers the problem in the same place."""
    try:
        lines = decode(data).split("\n")
    except NotText as error:
        _fail(str(error))
    problems = []
    for number, line in enumerate(lines, start=1):
        try:
            if problem := read_problem(line):
                problems.append(problem)
        except BadProblem as error:
            _fail(f"Line {number}: {error}")
    if not problems:
        _fail("There are no positions. Give one a line: 64 of X, O and -, a space, then X or O.")
    return problems


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C end the process at once. Python would wait for the compiled search to finish."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
