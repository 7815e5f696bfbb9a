"""The cache of compiled code, with a toy engine: a real one takes half a minute to compile."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import engines

pytestmark = pytest.mark.slow

TOY = """
from engines.jit import jit

@jit("int64(int64)")
def times(number):
    return number * 0x1234567

def warm_up():
    times(1)
    with open("runs", "a") as runs:
        runs.write("+")
"""
START = """
from bot.workers.warming import failed_engines, start_warming
start_warming("toy").result()
if not failed_engines():
    from engines.toy.warm import times
    print(hex(times(1)), "loaded" if times.stats.cache_hits else "compiled by the bot")
print(*failed_engines())
"""


def start(home):
    """What a new process prints and logs when it warms the toy engine."""
    path = os.pathsep.join([str(home), str(Path(engines.__file__).parents[1])])
    ran = subprocess.run(
        [sys.executable, "start.py"],
        cwd=home,
        env=os.environ | {"PYTHONPATH": path, "NUMBA_CACHE_DIR": str(home / "cache")},
        capture_output=True,
        text=True,
        check=True,
    )
    return ran.stdout.strip(), ran.stderr


@pytest.fixture
def home(tmp_path):
    (tmp_path / "engines/toy").mkdir(parents=True)
    for module in Path(engines.__file__).parent.glob("*.py"):
        shutil.copy(module, tmp_path / "engines")
    (tmp_path / "engines/toy/__init__.py").touch()
    (tmp_path / "start.py").write_text(START)  # With no main guard, which the compiler must bear.
    (tmp_path / "engines/toy/warm.py").write_text(TOY)
    return tmp_path


def test_the_cache_is_filled_once_and_heals_itself(home):
    with ThreadPoolExecutor() as together:
        assert list(together.map(start, [home, home])) == [("0x1234567 loaded", "")] * 2
    assert (home / "runs").read_text() == "+++"  # The two bots, and one compiler.

    # Damage that Numba cannot see: the code loads, and gives wrong answers.
    (code,) = home.glob("cache/**/*.nbc")
    constant = (0x1234567).to_bytes(4, "little")
    code.write_bytes(code.read_bytes().replace(constant, bytes(4)) + b"\0")
    printed, logged = start(home)
    assert printed == "0x1234567 loaded" and "has been rebuilt" in logged

    # A power cut, which takes the checksums too.
    for file in filter(Path.is_file, home.glob("cache/**/*")):
        file.write_bytes(file.read_bytes()[:20])
    printed, logged = start(home)
    assert printed == "0x1234567 loaded" and "has been rebuilt" in logged


def test_an_engine_that_cannot_be_loaded_is_named(home):
    (home / "engines/toy/warm.py").write_text("raise FileNotFoundError('its weights')")
    printed, logged = start(home)
    assert printed == "toy" and "its weights" in logged
