"""The `parlour` command."""

import typer

from cli import doctor, forget, hosting, noughts
from cli.groups import command as group
from cli.hearts import commands as hearts
from cli.othello import commands as othello

app = typer.Typer(
    help="A Discord games room: noughts and crosses, Othello, Hearts and group tables.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show local variables, and so the token.
    pretty_exceptions_enable=False,
)
for command in (hosting.run, hosting.play, doctor.doctor, hosting.backup, hosting.restore):
    app.command()(command)
app.command()(forget.forget)
app.command()(group.group)
app.add_typer(noughts.app, name="noughts")
app.add_typer(othello.app, name="othello")
app.add_typer(hearts.app, name="hearts")
