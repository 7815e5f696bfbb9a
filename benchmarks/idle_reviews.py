"""Whether reviews in idle time delay a move: `python -m benchmarks.idle_reviews`.

The real process runs over the loopback Discord. Games of Othello and Hearts are first played at
random. The process is then started again and again, with none of them waiting to be reviewed, or
with those of one kind. Each time, people move against bots, with pauses in which reviews can go on.
"""

import argparse
import asyncio
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from benchmarks import meters
from storage import schema
from tests.loopback.players import Player, keep_tapping
from tests.loopback.process import BotProcess, until
from tests.loopback.server import LoopbackDiscord
from tests.loopback.servers import server_id

SERVERS, GAMES_EACH, MOVES, PAUSE_SECONDS = 16, 8, 20, 0.2
ENDED = {"othello": {"level": "1"}, "hearts": {"level": "easy", "hands": 8}}
BACKLOGS = ("nothing", *ENDED)
LEVELS = ("1", "5")
"""The first of these Othello levels answers at once, and the second searches."""
WAITING = "SELECT count(*) FROM results WHERE themes IS NULL"

people = count(1)


async def play_games(data_dir):
    async with LoopbackDiscord(SERVERS) as discord, BotProcess(discord, data_dir) as bot:
        await bot.engines_ready()
        players = [
            Player(discord, Random(number), server_id(number), next(people), kind, **options)
            for number, (kind, options) in enumerate([*ENDED.items()] * GAMES_EACH)
        ]
        for player in players:
            player.rematches = False
            await player.start()
        await keep_tapping(players)


def set_backlog(data_dir, waiting):
    """Other idle work is marked as done, so that the baseline has none."""
    with closing(schema.connect(data_dir / schema.FILE_NAME)) as db:
        db.execute("UPDATE results SET themes = CASE WHEN kind != ? THEN '' END", [waiting])
        db.executescript("UPDATE games SET learned = 1; DELETE FROM othello_homework")


async def time_moves(data_dir, seed):
    """The times of the moves against each level, and how many reviews ended meanwhile."""
    times = {}
    async with LoopbackDiscord(SERVERS) as discord, BotProcess(discord, data_dir) as bot:
        await bot.engines_ready()
        before = bot.value(WAITING)
        for level in LEVELS:
            person = next(people)
            where = server_id(person % SERVERS)
            player = Player(discord, Random(seed), where, person, "othello", level=level)
            await player.start()
            for _ in range(MOVES):
                await player.move()
                await until(lambda player=player: player.choices)
                await asyncio.sleep(PAUSE_SECONDS)
            times[level] = player.reply_times[1:]
        after = bot.value(WAITING)
    assert after or not before, "the backlog ran out, so raise GAMES_EACH"
    return times, before - after


async def main(rounds):
    times, reviewed = defaultdict(list), Counter()
    with tempfile.TemporaryDirectory() as name:
        data_dir = Path(name) / "data"
        await play_games(data_dir)
        for seed in range(rounds):
            for waiting in Random(seed).sample(BACKLOGS, len(BACKLOGS)):
                set_backlog(data_dir, waiting)
                found, done = await time_moves(data_dir, seed)
                reviewed[waiting] += done
                for level, taken in found.items():
                    times[level, waiting] += taken
    for (level, waiting), taken in sorted(times.items()):
        print(f"Level {level}, {waiting} to review: {meters.spread(taken)}")
    print(f"Reviews that ended meanwhile: {dict(reviewed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    asyncio.run(main(parser.parse_args().rounds))
