"""Ends a command that cannot go on, with one clear line and a non-zero exit code."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from storage.errors import StorageError

if TYPE_CHECKING:
    from bot.settings import Settings

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def ask_first(question: str) -> None:
    """End the command unless the answer is yes. No answer, as in a script, is a no."""
    with suppress(typer.Abort):
        if typer.confirm(question):
            return
    fail("Nothing was changed. To go ahead without being asked, add --yes.")


@contextmanager
def host_settings() -> Iterator["Settings"]:
    """Load the settings. A bad setting, or a storage error in the block, ends the command."""
    from bot.settings import BadSettings, load_settings

    try:
        yield load_settings()
    except (BadSettings, StorageError) as error:
        fail(str(error))
