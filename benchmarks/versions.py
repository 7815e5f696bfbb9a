"""The two versions that a benchmark compares: a release, and this checkout."""

import io
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tests.loopback.players import Player, PlayerOfRelease

RELEASE = "7da6c51"
"""Version 1.1.0."""


@dataclass(frozen=True)
class Version:
    name: str
    environment: dict
    """The variables with which a bot runs this version's code."""
    player: type
    """Who can play its screens."""


CHECKOUT = Version("checkout", {}, Player)


def add_options(parser):
    parser.add_argument("--release", default=RELEASE, help="a commit; 1.1.0 by default")
    parser.add_argument("--keep", type=Path, help="a folder in which the release stays compiled")


def release(options, scratch):
    folder = (options.keep or scratch).resolve() / options.release
    if not folder.exists():
        command = ["git", "archive", options.release]
        archive = subprocess.run(command, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    environment = {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": str(folder / "compiled")}
    player = Player if (folder / "cogs/hearts/moves.py").exists() else PlayerOfRelease
    return Version("release", environment, player)
