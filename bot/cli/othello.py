"""`parlour othello`."""

import typer

app = typer.Typer(help="Othello tools.", no_args_is_help=True)
