"""`parlour hearts`."""

import typer

app = typer.Typer(help="Hearts tools.", no_args_is_help=True)
