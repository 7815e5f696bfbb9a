"""`parlour forget`: the host erases a person, as `/forget-me` would."""

import asyncio
import re
from pathlib import Path
from typing import Annotated

import typer

from cli.exits import Yes, ask_first, host_settings

_ID_OR_MENTION = re.compile(r"(?:<@!?)?0*([1-9][0-9]{0,18})>?")


def _user_id(typed: str) -> int:
    found = _ID_OR_MENTION.fullmatch(typed.strip())
    if not found or int(found[1]) >= 2**63:
        raise typer.BadParameter(
            "give the person's id, and not their name. With Developer Mode on in Discord, "
            "right-click them and press Copy User ID."
        )
    return int(found[1])


def forget(
    user_id: Annotated[
        int, typer.Argument(metavar="USER_ID", parser=_user_id, help="Their Discord id.")
    ],
    yes: Yes = False,
) -> None:
    """Erase a person, as /forget-me does. On SQLite, stop the bot first."""
    from storage import health
    from storage.lock import writers_lock

    with host_settings() as settings:
        data_dir, url = settings.data_dir, settings.url
        health.require_database(data_dir, url)
        with writers_lock(data_dir, url):
            known = asyncio.run(_describe(data_dir, url, user_id))
            if known and not yes:
                ask_first(
                    f"Erase {known}? They leave their live games and tournaments, and lose their "
                    "ratings in every server. This cannot be undone."
                )
            scrubbed = not known or asyncio.run(_erase(data_dir, url, user_id))
    if known:
        typer.echo(f"Erased {known}.")
    else:
        typer.echo(f"The database holds nothing about user {user_id}, so nothing was erased.")
    if not scrubbed:
        typer.echo("A backup is being made, so a trace stays in the log until the bot next starts.")
    copies = sorted([*data_dir.glob("before-upgrade-from-*.db"), *data_dir.glob("replaced-*")])
    if copies:
        typer.echo("Backups are not changed, and nor are these copies of the database:")
        typer.echo("\n".join(f"  {copy}" for copy in copies))


async def _describe(data_dir: Path, url: str | None, user_id: int) -> str | None:
    """Describe a person, so that the host notices a wrong id. None if nothing is stored on them."""
    from storage.store import Store
    from storage.tables import privacy

    async with await Store.open(data_dir, url) as store:
        if not await store.read(privacy.holds_anything_on, user_id):
            return None
        name = await store.read(privacy.last_name_of, user_id)
        count = len(await store.read(privacy.games_of, user_id))
    games = "1 game" if count == 1 else f"{count:,} games"
    # The name is the person's own text, and repr keeps it from driving the terminal.
    return f"user {user_id} ({name!r}, {games})" if name else f"user {user_id} ({games})"


async def _erase(data_dir: Path, url: str | None, user_id: int) -> bool:
    """Erase a person. Returns False if a running backup keeps their rows in SQLite's log."""
    from cogs.privacy.erasure import erase_without_discord
    from storage.store import Store

    async with await Store.open(data_dir, url) as store:
        await erase_without_discord(store, user_id)
        return await store.scrub_log()
