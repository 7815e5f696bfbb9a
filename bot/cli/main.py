"""The `parlour` command."""

import typer

from bot.cli import group, hearts, othello

# Tracebacks with local variables would print the token.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(othello.app, name="othello")
app.add_typer(hearts.app, name="hearts")
app.command()(group.group)
