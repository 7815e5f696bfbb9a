"""`python -m tests.loopback.launch PORT [COMMAND...]`: `parlour`, aimed at the loopback Discord.

The command is `run` unless one is given. `bare` runs a baseline in place of Parlour.
With LOOPBACK_HURRY=10 the bot sweeps its clocks, and notices an outage, ten times as soon.
"""

import os
import signal
import sys


def aim_at(port):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/assets"


def hurry(factor):
    from bot.outages import reachability
    from bot.sessions import sweep
    from storage.tables import deadlines

    sweep.SWEEP_SECONDS /= factor  # Before the client is imported, which copies it.
    deadlines._GRACE_SECONDS /= factor
    reachability._HANGING_SECONDS /= factor
    reachability._PROBE_AFTER_SECONDS /= factor

    from bot.messages import live
    from cogs.play import display

    display._LATE_SECONDS /= factor
    live._RETRY_SECONDS = [seconds / factor for seconds in live._RETRY_SECONDS]


def run_bare_handler():
    """The least that a discord.py bot can do with a click, as a baseline."""
    import discord

    client = discord.Client(intents=discord.Intents(guilds=True))

    @client.event
    async def on_interaction(interaction):
        await interaction.response.defer()

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
    aim_at(int(sys.argv[1]))
    if factor := os.environ.get("LOOPBACK_HURRY"):
        hurry(float(factor))
    if sys.argv[2:] == ["bare"]:
        run_bare_handler()
    else:
        from cli.main import app

        app(sys.argv[2:] or ["run"])
