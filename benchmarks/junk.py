"""How long the command line takes to refuse 9 MB of junk, and with how much memory.

python -m benchmarks.junk [--runs 3] [--only WORD ...] [--group] [--real]

The baseline is the same command given one line of junk. Runs alternate between a file and standard
input, where the command takes both. `--real` times the reading of large valid files instead.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.sampling import standard_error

SIZE = 9_000_000
GIVE_UP_SECONDS = 60
BOARD = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X"
COMMANDS = ["othello review FILE", "othello solve FILE", "othello gtp --level greedy"]
COMMANDS += ["hearts advise --level easy", "hearts advise --level easy --json"]

# A beginning, and a piece that is repeated after it.
REPEATS = {
    "one word": ("", "a"),
    "one line of words": ("", "lorem ipsum "),
    "lines of prose": ("", "It was a bright cold day, and the clocks were striking.\n"),
    "short lines": ("", "x\n"),
    "blank lines": ("", "\n"),
    "far-apart lines": ("", "\n" * 30_000 + "so"),
    "spaces between words": ("so", " " * 40_000 + "so"),
    "digits": ("", "1"),
    "spreadsheet": ("", "1,2,3,4,5,6,7,8\n"),
    "wide letters": ("", "\ufdfa"),
    "accents": ("a", "\u0301\u0323"),
    "open brackets": ("", "("),
    "square brackets": ("", "["),
    "braces": ("", "{"),
    "pairs of brackets": ("", "()[]"),
    "endless board": ("", "XO-"),
    "spaced marks": ("", "X O "),
    "rows of a diagram": ("", "XO-XO-XO\n"),
    "one move": ("", "f5"),
    "one move, spaced": ("", "f5 "),
    "one move a line": ("", "f5\n"),
    "passes": ("", "pass "),
    "two-move games": ("", "f5d6\n"),
    "colours": (BOARD[:64] + " ", "black "),
    "PGN tags": ("", '[Event "x"]\n'),
    "PGN without moves": ("", '[Event "x"]\n*\n'),
    "PGN comment": ('[Event "x"]\n1. f5 {', "so; "),
    "SGF openings": ("", "(;B["),
    "SGF branches": ("(;GM[2]", "(;B[f5]"),
    "SGF moves": ("(;GM[2]", ";B[f5]"),
    "empty SGF games": ("", "(;GM[2])"),
    "a game, then prose": ("f5d6c3d3c4\n", "nothing more to see here\n"),
    "cards": ("", "AS KS QS "),
    "lines of cards": ("", "AS KS QS " * 44 + "\n"),
    "long lines of cards": ("", "AS KS QS " * 7000 + "\n"),
    "long lines of words": ("", "lorem ipsum " * 5000 + "\n"),
    "JSON": ("", '{"hand": []}\n'),
}


def kinds_of_junk():
    yield "baseline", b"junk\n"
    yield "binary", Random(1).randbytes(SIZE)
    letters = bytes(range(32, 127)) + b"\n"
    yield "random letters", Random(1).randbytes(SIZE).translate((letters * 3)[:256])
    yield "UTF-16 lines", ("xy\n" * (SIZE // 6)).encode("utf-16")
    yield "UTF-16 line", ("xy " * (SIZE // 6)).encode("utf-16")
    for name, (beginning, piece) in REPEATS.items():
        yield name, beginning.encode() + piece.encode() * (SIZE // len(piece.encode()))


def measure(command, file, as_argument):
    """The seconds on the clock and of the processor, and the most megabytes in use."""
    words = [(str(file) if as_argument else "-") if w == "FILE" else w for w in command.split()]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    with file.open("rb") as stream:
        process = subprocess.Popen([sys.executable, "-m", "cli", *words], stdin=stream, **quiet)
    limit = threading.Timer(GIVE_UP_SECONDS, process.kill)
    limit.start()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    limit.cancel()
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def refuse_junk(commands, runs, only, file):
    for name, junk in kinds_of_junk():
        file.write_bytes(junk)
        for command in commands:
            if all(word in f"{command}: {name}" for word in only):
                results = [measure(command, file, run % 2 == 0) for run in range(runs)]
                clock, processor, memory = zip(*results, strict=True)
                error = f" ± {standard_error(clock):.2f}" if runs > 1 else ""
                print(
                    f"{name:<22}{command:<35}{mean(clock):6.2f}{error} s,"
                    f" processor {mean(processor):5.2f} s, {max(memory):4.0f} MB",
                    flush=True,
                )


def read_real_files(only, file):
    from cli.othello.files import read_file
    from engines.othello.records import Record
    from engines.othello.records.writing import write_ggf, write_pgn
    from engines.othello.rules import Othello

    rng, games = Random(1), []
    for _ in range(200):
        game = Othello()
        while game.choices:
            game = game.then(rng.choice(game.choices))
        games.append(Record(moves=game.moves))
    forms = {"PGN": write_pgn, "GGF": write_ggf, "moves": lambda one: f"{one.end.transcript}\n"}
    for name, write in (forms | {"positions": lambda _: f"{BOARD}\n"}).items():
        if any(word not in name for word in only):
            continue
        text = "".join(map(write, games))
        file.write_text(text * (copies := SIZE // len(text)))
        start = time.process_time()
        with file.open("rb") as stream:
            count = len(read_file(stream, lambda _: None))
        assert count == copies * len(games)
        print(f"{name:<10}{count:8,} read in {time.process_time() - start:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[], help="the rows that have all these words")
    parser.add_argument("--group", action="store_true", help="measure `parlour group` instead")
    parser.add_argument("--real", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.real:
            read_real_files(options.only, Path(folder, "games.txt"))
        else:
            commands = ["group FILE"] if options.group else COMMANDS
            refuse_junk(commands, options.runs, options.only, Path(folder, "junk.txt"))
