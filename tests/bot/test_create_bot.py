import os
import subprocess
import sys
from pathlib import Path

import bot
from cli.playground.simulator import simulating


async def test_it_needs_no_token_and_its_start_up_syncs_every_command(tmp_path, no_errors):
    parlour = bot.create_bot(str(tmp_path / "new"))
    assert not (tmp_path / "new").exists()
    async with simulating(parlour, shard_count=1) as env:
        server = env.create_guild()
        channel = server.create_text_channel("games")
        commands = server.add_member(env.create_user("Ann")).available_commands(channel)
    assert sorted(commands) == [
        "daily",
        "forget-me",
        *(f"game {name}" for name in ("history", "list", "mine", "move", "resign", "show", "stop")),
        *(f"group {name}" for name in ("compare", "complete", "mark", "puzzle", "show")),
        "hearts brain",
        "hearts hand",
        "hearts play",
        "help",
        "leaderboard",
        "learn",
        "me",
        *(f"noughts {name}" for name in ("brain", "play", "rookie", "train")),
        "othello analyse",
        "othello play",
        "othello review",
        "stats",
        *(f"tournament {name}" for name in ("cancel", "correct", "create", "show", "start")),
        "tournament withdraw",
    ]


UNGUARDED = """
import asyncio, bot

print("started", flush=True)
parlour = bot.create_bot("data")
print(asyncio.run(parlour.workers.solve.run(int, "7")))
parlour.workers.close()
"""


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    checkout = {"PYTHONPATH": str(Path(bot.__file__).parents[1])}
    ran = subprocess.run(
        [sys.executable, "script.py"],
        cwd=tmp_path,
        env=os.environ | checkout,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.stdout, ran.stderr, ran.returncode) == ("started\n7\n", "", 0)
