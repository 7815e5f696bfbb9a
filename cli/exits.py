"""Ending a command with one clear line and a non-zero exit."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, NoReturn

import typer

from storage.errors import StorageError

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
def clear_failures() -> Iterator[None]:
    from bot.settings import BadSettings

    try:
        yield
    except (BadSettings, StorageError) as error:
        fail(str(error))
