"""Ending a command with one clear line and a non-zero exit."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from storage.errors import StorageError


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


@contextmanager
def clear_failures() -> Iterator[None]:
    from bot.settings import BadSettings

    try:
        yield
    except (BadSettings, StorageError) as error:
        fail(str(error))
