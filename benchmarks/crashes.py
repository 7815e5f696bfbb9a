"""200 `kill -9`s during play and training, each followed by an audit of the database.

python -m benchmarks.crashes
"""

import asyncio
import tempfile
from pathlib import Path

from tests.loopback.crashes import crash_and_audit

KILLS = 200

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        totals = asyncio.run(crash_and_audit(Path(folder) / "data", KILLS, seed=1))
    print(f"{KILLS} kills, and nothing lost or counted twice:", totals)
