"""`parlour doctor`. Each check returns its finding, or raises an error that says what to do."""

import asyncio
import re
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.exits import fail, host_settings
from storage import health
from storage.errors import StorageError

if TYPE_CHECKING:
    from bot.settings import Settings

_LEAST_FREE_MB = 50
_EXAMPLE_TOKEN = "your.token.here"
# An id, a mention of a channel, or the link to one.
_CHANNEL = re.compile(
    r"(?:<#|https://[\w.]*discord(?:app)?\.com/channels/\d+/)?(\d{1,20})(?:>|/\d*)?"
)


class CheckFailed(Exception):
    pass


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


def doctor(live: LiveChannel = None) -> None:
    """Check the settings, the data folder, the database and the engines, without Discord."""
    from bot.settings import BadSettings, load_settings

    if live is not None:
        raise typer.Exit(0 if _check_live(live) else 1)
    checks: dict[str, Callable[[], str]] = {}
    try:
        settings = load_settings()
    except BadSettings as error:
        healthy = _report("Settings", str(error), healthy=False)
    else:
        healthy = _report("Settings", "valid", healthy=True)
        checks["Token"] = partial(_token, settings)
        checks["Data folder"] = partial(_data_folder, settings.data_dir)
        checks["Database"] = partial(
            health.examine, settings.data_dir, settings.url, settings.claim
        )
    checks["Engine cache"] = _engine_cache
    checks |= _self_checks()
    for name, check in checks.items():
        try:
            _report(name, check(), healthy=True)
        except (CheckFailed, StorageError) as error:
            healthy = _report(name, str(error), healthy=False)
    raise typer.Exit(0 if healthy else 1)


def _check_live(channel: int) -> bool:
    """Whether Discord accepted everything. Each finding is reported as it is made."""
    from bot.process.logs import start_logging
    from bot.process.running import START_FAILURES, explain_failure
    from bot.settings import HOW_TO_GET_A_TOKEN
    from cli import live_check

    with host_settings() as settings:
        token = settings.token.get_secret_value()
    if not token:
        fail(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    findings = []

    def note(name: str, finding: str, *, healthy: bool) -> None:
        findings.append(_report(name, finding, healthy=healthy))

    start_logging("ERROR", token)
    try:
        asyncio.run(live_check.check_live(token, channel, note))
    except START_FAILURES as error:
        note("Connection", explain_failure(error), healthy=False)
    return all(findings)


def _report(name: str, finding: str, *, healthy: bool) -> bool:
    mark = typer.style("ok  ", fg="green") if healthy else typer.style("FAIL", fg="red")
    typer.echo(f"{mark} {name}: {finding}")
    return healthy


def _token(settings: "Settings") -> str:
    from bot.settings import HOW_TO_GET_A_TOKEN

    token = settings.token.get_secret_value()
    if not token and Path(".env.txt").is_file():
        raise CheckFailed("DISCORD_TOKEN is not set, and .env.txt is not read. Rename it to .env.")
    if not token or token == _EXAMPLE_TOKEN:
        raise CheckFailed(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    if token.count(".") != 2:
        raise CheckFailed(
            "a bot token has three parts joined by dots, and DISCORD_TOKEN does not. Copy the "
            "one from the Bot page, not the client secret or the public key."
        )
    if not re.fullmatch(r"[\w=-]+(\.[\w=-]+){2}", token):
        raise CheckFailed(
            "each part of a bot token is letters, digits, - and _, and DISCORD_TOKEN is not like "
            "that. Copy it again, with nothing around it."
        )
    return "set, and shaped like a token"


def _writable(folder: Path, setting: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CheckFailed(
            f"{folder} cannot be written ({error.strerror}). Mend its permissions, or set "
            f"{setting} to another folder."
        ) from error


def _data_folder(folder: Path) -> str:
    _writable(folder, "PARLOUR_DATA_DIR")
    free = shutil.disk_usage(folder).free // 2**20
    if free < _LEAST_FREE_MB:
        raise CheckFailed(f"{folder} has only {free} MB free. Make room, or moves cannot be saved.")
    return f"{folder}, with {free:,} MB free"


def _engine_cache() -> str:
    from engines.cache import cache_root

    _writable(cache_root(), "NUMBA_CACHE_DIR")
    return f"{cache_root()} (the first check after an install compiles for a minute or two)"


def _self_checks() -> dict[str, Callable[[], str]]:
    from bot.words.text import english
    from cogs.registry import PASTIMES

    return {
        english(one.title): partial(_engine, one.self_check, one.engine)
        for one in PASTIMES
        if one.self_check
    }


def _engine(trial: Callable[[], bool], compiled: str | None) -> str:
    from bot.workers.compiling import make_ready
    from engines.cache import cache_root

    mend = f"Delete {cache_root()}, and if that does not help, install Parlour again."
    try:
        was_damaged = make_ready(compiled) if compiled else False
        right = trial()
    except Exception as error:
        raise CheckFailed(f"it failed with {error!r}. {mend}") from error
    if not right:
        raise CheckFailed(f"it gave a wrong answer. {mend}")
    return "works, now that its damaged cache is rebuilt" if was_damaged else "works"
