"""`parlour group`. What loads NumPy is imported only when the command is run."""

from pathlib import Path
from typing import Annotated

import typer

from engines.groups.options import Labels


def group(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Tables, names such as D4, or zips to mark; - is standard input.",
        ),
    ],
    labels: Annotated[
        Labels, typer.Option(case_sensitive=False, help="Whether a label like ab means a times b.")
    ] = Labels.AUTO,
    explain: Annotated[bool, typer.Option("--explain", help="Give the reasoning too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
    skip: Annotated[
        bool, typer.Option("--skip-unread", help="Answer without the lines that cannot be read.")
    ] = False,
    key: Annotated[
        str | None,
        typer.Option(help="Mark the files and zips against this table, or this named group."),
    ] = None,
    csv: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Mark the files and zips, and save a summary here."),
    ] = None,
    feedback: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="Mark, and save a zip with a file for each student here."
        ),
    ] = None,
) -> None:
    """Complete, check or mark group tables."""
    if key is None and csv is None and feedback is None:
        from cli.groups.answers import answer_all

        succeeded = answer_all(files, labels, explain=explain, as_json=as_json, skip=skip)
    elif explain:
        raise typer.BadParameter(
            "Marking gives corrections, not reasoning.", param_hint="--explain"
        )
    else:
        from cli.groups.marks import mark_files

        succeeded = mark_files(files, key, labels, csv, feedback, as_json=as_json, skip=skip)
    if not succeeded:
        raise typer.Exit(1)
