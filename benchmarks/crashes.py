"""`kill -9`s during play, training, puzzles and a lobby's writes, each followed by an audit.

python -m benchmarks.crashes [--kills 200] [--postgres]
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.loopback.crashes.killing import crash_and_audit
from tests.postgres import Cluster


def report(kills, totals):
    if kills % 10 == 0:
        print(f"After {kills}: {totals}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="on a throw-away cluster")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    began = time.perf_counter()
    with ExitStack() as stack:
        data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
        url = stack.enter_context(Cluster()).new_database() if options.postgres else None
        totals = asyncio.run(crash_and_audit(data_dir, options.kills, options.seed, url, report))
    print(f"{options.kills} kills in {time.perf_counter() - began:.0f} s, and nothing went wrong:")
    for name, total in totals.items():
        print(f"{total:>12,} {name}")
