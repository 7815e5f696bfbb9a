"""The engine against GRhino, from Debian's `grhino` package."""

import os
import shutil
import subprocess
from argparse import ArgumentParser

from benchmarks.othello.arena import engine, match
from engines.othello.rules import COLOURS, Othello


class Rhino:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self._commands, self._replies = process.stdin, process.stdout

    def __call__(self, view: Othello) -> str:
        assert view.turn is not None
        self._ask("clear_board")
        game = Othello()
        for move in view.moves:
            assert game.turn is not None
            self._ask(f"play {COLOURS[game.turn]} {move}")
            game = game.then(move)
        return self._ask(f"genmove {COLOURS[view.turn]}")

    def _ask(self, command: str) -> str:
        print(command.lower(), file=self._commands, flush=True)
        reply = self._replies.readline()
        self._replies.readline()
        if not reply.startswith("="):
            raise RuntimeError(f"GRhino answered {command!r} with {reply!r}.")
        return reply[1:].strip().lower()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=int, default=3, help="GRhino's level")
    parser.add_argument("--ms", type=float, default=10, help="our time for a move")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    program = shutil.which("gtp-rhino", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        parser.error("gtp-rhino is not installed; it is in the grhino package")
    command = [program, "-b", "0", "-l", str(options.level)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        title = f"{options.ms:g} ms against GRhino {options.level}"
        match(title, engine(options.ms), Rhino(run), options.games)


if __name__ == "__main__":
    main()
