"""`kill -9`s during play and training, each followed by an audit of the database.

python -m benchmarks.crashes [--kills 200] [--postgres]
"""

import argparse
import asyncio
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.loopback.crashes import crash_and_audit
from tests.postgres import Cluster


def report(data_dir, kills, totals):
    for record in data_dir.glob("logins-*"):
        record.unlink()  # Or the bot would wait two minutes before each start.
    if kills % 10 == 0:
        print(f"After {kills}: {totals}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="on a throw-away cluster")
    options = parser.parse_args()
    with ExitStack() as stack:
        data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
        url = stack.enter_context(Cluster()).new_database() if options.postgres else None
        after_each = partial(report, data_dir)
        totals = asyncio.run(crash_and_audit(data_dir, options.kills, 1, url, after_each))
    print(f"{options.kills} kills, and nothing lost or counted twice:", totals)
