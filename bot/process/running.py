"""Running the bot until it is told to stop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.api.pacing import Pacer
from bot.client import Parlour
from bot.outages.reachability import briefly
from bot.process.logins import wait_to_log_in
from bot.settings import BadSettings, Settings
from bot.workers.compiling import do_without_scipy
from storage.tables import deadlines

_AUTHENTICATION_FAILED, _INVALID_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011
_BLOCKED = (0, 40333)
"""The codes of a 403 from a firewall, which gives none, and from Discord's Cloudflare."""
_REFUSED = (
    "Discord refused DISCORD_TOKEN. Press Reset Token on your application's Bot page, and use "
    "the new one."
)
_OUT_OF_DATE = "Upgrade Parlour, and if that does not help, report this line as a bug."

START_FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)
"""The errors that `explain_failure` can explain."""


class CannotConnect(Exception):
    """The message is one line that tells whoever runs the bot why."""


def fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":  # uvloop does not run there.
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def run_until_signalled(
    main: Coroutine[Any, Any, None],
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None,
) -> None:
    """Ctrl-C and SIGTERM both cancel `main`, which closes what it has opened."""

    async def supervise() -> None:
        task, loop = asyncio.create_task(main), asyncio.get_running_loop()

        def stop(*_: object) -> None:
            if not task.cancelling():
                loop.call_soon_threadsafe(task.cancel)

        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, stop)
        with suppress(asyncio.CancelledError):
            await task

    # A worker thread that wants the GIL back waits this long for it: 5 ms unless changed.
    sys.setswitchinterval(0.001)
    # A click makes many short-lived objects. Collecting less often lets them die before they reach
    # an older generation. With 10,000 games a full collection takes half a second.
    gc.set_threshold(5000, 10, 50)
    do_without_scipy()  # Numba would load it, at a cost in memory, though no engine needs it.
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(supervise())


async def run_bot(settings: Settings, *, new_application: bool = False) -> None:
    """`new_application` hands the stored games over to the token's Discord application."""
    try:
        bot = Parlour(
            settings.data_dir,
            shards=settings.claim,  # The shards that this process alone runs.
            database_url=settings.url,
            pacer=Pacer(settings.calls_per_second),
            new_application=new_application,
        )
        async with bot:
            await bot.login(settings.token.get_secret_value())
            await _serve_metrics(bot, settings)
            print(f"Invite Parlour to a server: {bot.invite_link}", flush=True)
            if link := bot.install_link:
                print(f"Add Parlour to your own account: {link}", flush=True)
            shards, _, limit = await bot.http.get_bot_gateway()
            await wait_to_log_in(settings.data_dir, settings.claim, shards, limit)
            await bot.connect()
        if bot.displaced_by:
            raise bot.displaced_by
    except commands.ExtensionError:
        raise  # A cog that does not load is a bug, so its traceback is wanted.
    except START_FAILURES as error:
        raise CannotConnect(explain_failure(error)) from None


def explain_failure(error: Exception) -> str:
    """One line for whoever runs the bot. It advises trying again only if that can help."""
    cause = briefly(error)
    match error:
        case discord.GatewayNotFound(__cause__=Exception() as refusal):
            return explain_failure(refusal)
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return _REFUSED
        case discord.ConnectionClosed():
            return _why_closed(error.code)
        case discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS) | discord.RateLimited():
            return (
                f"Discord is limiting this bot or this machine's address ({cause}). Stop whatever "
                "keeps restarting it, and wait an hour."
            )
        case discord.HTTPException(status=HTTPStatus.FORBIDDEN) if error.code in _BLOCKED:
            return (
                f"Discord, or a firewall on the way, has blocked this machine ({cause}). Run "
                "Parlour from another network."
            )
        case discord.HTTPException(status=status) if 400 <= status < 500 and status != 408:
            return (
                f"Discord refused a request ({cause}). Check the application's settings against "
                "docs/setup.md. If they are right, upgrade Parlour, or report this line as a bug."
            )
        case aiohttp.ClientConnectorCertificateError():
            return (
                f"Discord's certificate could not be checked ({briefly(error.certificate_error)}). "
                "Check this machine's date, and give Python its root certificates: on macOS run "
                '"Install Certificates.command" in Python\'s folder, on Linux install '
                "ca-certificates, or behind a proxy that has its own, set SSL_CERT_FILE."
            )
        case aiohttp.ClientSSLError():
            return (
                f"No secure connection to Discord could be made ({cause}). Check for a proxy, a "
                "firewall or a network's sign-in page in the way."
            )
        case aiohttp.ClientConnectorError():
            return (
                f"Discord could not be reached ({cause}). Check this machine's network, DNS and "
                "firewall."
            )
        case discord.HTTPException() | aiohttp.ClientError() | TimeoutError() | ConnectionError():
            return f"Discord could not be reached ({cause}). Try again shortly."
        case OSError():
            return f"This machine refused something that Parlour needs ({cause})."
    return f"Discord's answer could not be used ({cause}). {_OUT_OF_DATE}"


def _why_closed(code: int) -> str:
    if code == _AUTHENTICATION_FAILED:
        return _REFUSED
    if code in (_INVALID_SHARD, _SHARDING_REQUIRED):
        return (
            f"Discord refused the number of shards (code {code}). Raise PARLOUR_SHARDS, or empty "
            "it to let Discord choose."
        )
    return f"Discord closed the connection (code {code}). {_OUT_OF_DATE}"


async def _serve_metrics(bot: Parlour, settings: Settings) -> None:
    host, port = settings.metrics_host, settings.metrics_port
    if port is None:
        return
    try:
        await bot.metrics.serve(
            host,
            port,
            lambda: bot.store.read(
                deadlines.count_live, bot.own_shards() if bot.claim.shared else None
            ),
            bot.trouble,
        )
    except OSError as error:
        raise BadSettings(
            f"Metrics cannot be served on {host}:{port} ({error.strerror}). "
            "Change PARLOUR_METRICS_PORT or PARLOUR_METRICS_HOST."
        ) from None
