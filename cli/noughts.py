"""`parlour noughts`."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from cli.exits import Yes, ask_first, fail, host_settings
from cli.status import progress_bar

app = typer.Typer(help="Noughts-and-crosses tools.", no_args_is_help=True)

MOST_GAMES = 100_000_000
_BATCH = 1_000_000
_FOR_GOOD = (
    "Without --server this trains the learner that every server shares. A few thousand games make "
    "it unbeatable, so nobody will have the fun of beating it, and that cannot be undone. Train it?"
)


@app.command()
def train(
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many games.")] = 1000,
    server: Annotated[
        int | None,
        typer.Option(
            min=1, max=2**63 - 1, metavar="ID", help="Train this server's rookie instead."
        ),
    ] = None,
    yes: Yes = False,
) -> None:
    """Show the shared learner games between two random players. Stop the bot first."""
    from storage.health import require_database
    from storage.lock import writers_lock

    with host_settings() as settings, writers_lock(settings.data_dir, settings.url):
        if server is not None:
            require_database(settings.data_dir, settings.url)
        elif not yes:
            ask_first(_FOR_GOOD)
        with progress_bar("Training") as bar:
            training = train_learner(settings.data_dir, server, games, Random(), bar, settings.url)
            known = asyncio.run(training)
    who = "The shared learner" if server is None else f"The rookie of server {server}"
    typer.echo(f"{who} watched {games:,} random games, and knows {known:,} positions.")


async def train_learner(
    data_dir: Path,
    server_id: int | None,
    games: int,
    rng: Random,
    progress: Callable[[float], None],
    url: str | None = None,
) -> int:
    """Each batch is one transaction, so a kill loses at most the current batch."""
    from engines.noughts.learners import RULES
    from engines.noughts.training import train_batch
    from storage.store import Store
    from storage.tables import noughts, servers

    async with await Store.open(data_dir, url) as store:
        if server_id is not None and server_id not in await store.read(servers.present):
            fail(f"The bot is not in a server with the id {server_id}. Check the id.")
        learner = await store.write(noughts.learner, server_id)
        memory = RULES[learner.rule](learner.rows)
        for done in range(0, games, _BATCH):
            batch = min(_BATCH, games - done)
            rows = train_batch(memory, batch, rng)
            await store.write(noughts.learn_training, learner.id, rows, batch)
            memory.absorb(rows)
            progress((done + batch) / games)
        return memory.positions_known
