"""The command line's side of `parlour doctor --live`. The screens are in `cli.live_check`."""

import asyncio
import re
from collections.abc import Callable
from typing import Annotated

import typer

from cli.exits import clear_failures, fail

# An id, a mention of a channel, or the link to one.
_CHANNEL = re.compile(
    r"(?:<#|https://[\w.]*discord(?:app)?\.com/channels/\d+/)?(\d{1,20})(?:>|/\d*)?"
)


def channel_id(typed: str) -> int:
    if found := _CHANNEL.fullmatch(typed.strip()):
        return int(found[1])
    raise typer.BadParameter("give the channel's id or its link, and not its name.")


LiveChannel = Annotated[
    int | None,
    typer.Option(
        metavar="CHANNEL_ID",
        parser=channel_id,
        help="Instead, log in, and post, edit and delete each kind of screen in this channel.",
    ),
]


def check_live(channel: int, report: Callable[..., bool]) -> bool:
    """Whether Discord accepted everything. Each finding is reported as it is made."""
    from bot.process.logs import start_logging
    from bot.process.running import START_FAILURES, explain_failure
    from bot.settings import HOW_TO_GET_A_TOKEN, load_settings
    from cli import live_check

    with clear_failures():
        token = load_settings().token.get_secret_value()
    if not token:
        fail(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    findings = []

    def note(name: str, finding: str, *, healthy: bool) -> None:
        findings.append(report(name, finding, healthy=healthy))

    start_logging("ERROR", token)
    try:
        asyncio.run(live_check.check_live(token, channel, note))
    except START_FAILURES as error:
        note("Connection", explain_failure(error), healthy=False)
    return all(findings)
