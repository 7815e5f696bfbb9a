"""The commands that start the bot and look after its data."""

from pathlib import Path
from typing import Annotated

import typer

from cli.exits import fail, host_settings
from cli.status import progress_bar


def run(
    or_play: Annotated[
        bool, typer.Option("--or-play", help="With no token, start the playground instead.")
    ] = False,
    new_application: Annotated[
        bool,
        typer.Option(
            "--new-application", help="Hand the games over to this token's application, on purpose."
        ),
    ] = False,
) -> None:
    """Connect to Discord with DISCORD_TOKEN, and play until stopped."""
    from bot.process.logs import start_logging
    from bot.process.running import CannotConnect, fastest_loop, run_bot, run_until_signalled
    from bot.settings import HOW_TO_GET_A_TOKEN
    from storage.lock import writers_lock
    from storage.sqlite import refuse_to_share

    with host_settings() as settings:
        if not settings.token.get_secret_value():
            if not or_play:
                fail(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
            typer.echo("DISCORD_TOKEN is not set, so this is the playground. To play on Discord:")
            typer.echo(HOW_TO_GET_A_TOKEN)
            return play()
        if not settings.url:
            refuse_to_share(settings.claim)
        start_logging(settings.log_level, *settings.secrets)
        # Locked before logging in, so that a second instance never reaches Discord.
        with writers_lock(settings.data_dir, settings.url):
            try:
                bot = run_bot(settings, new_application=new_application)
                return run_until_signalled(bot, fastest_loop)
            except CannotConnect as error:
                fail(str(error))


def play(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try everything in a simulated Discord in your browser. No token is needed."""
    from bot.process.logs import start_logging
    from bot.process.running import run_until_signalled

    try:
        from simcord import SetupError

        from cli.playground.server import run_playground
    except ModuleNotFoundError:
        fail('The playground is an extra. In Parlour\'s folder, run: pip install ".[playground]"')
    with host_settings() as settings:
        start_logging(settings.log_level)
        try:
            run_until_signalled(
                run_playground(settings.data_dir / "playground", port, browser=browser)
            )
        except (OSError, SetupError) as error:
            fail(f"The playground could not start: {error}")


def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy the database to FILE. The bot may be running."""
    from storage.backups import back_up

    with host_settings() as settings, progress_bar("Backing up") as progress:
        back_up(settings.data_dir, file, settings.url, progress)
    typer.echo(f"Backed up to {file}.")


def restore(file: Annotated[Path, typer.Argument(help="A file from `parlour backup`.")]) -> None:
    """Replace the database with FILE, keeping the old one. Stop the bot first."""
    from storage import backups

    with host_settings() as settings, progress_bar("Restoring") as progress:
        kept = backups.restore(settings.data_dir, file, settings.url, progress)
    typer.echo(f"Restored {file}." + (f" What it replaced is kept as {kept}." if kept else ""))
