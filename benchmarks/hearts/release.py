"""Two `expert` against two from another checkout. `python -m benchmarks.hearts.release FOLDER`"""

import pickle
import statistics
import subprocess
import sys
from pathlib import Path

import typer

from benchmarks.hearts.arena import Level, edge, play_hand, stop_the_clock, summary
from engines.hearts.search import EXPERT
from engines.hearts.warm import warm_up

PAIRS = ((0, 2), (1, 3))
SERVER = """
import pickle, sys, time
from engines.hearts import options, players, search, warm
from engines.hearts.view import View

warm.warm_up()
search.perf_counter = lambda: 0.0
while sys.stdin.buffer.peek():
    facts, rng, effort = pickle.load(sys.stdin.buffer)
    view = View(options.Rules(), **{n: facts[n] for n in View.__match_args__ if n in facts})
    started = time.thread_time()
    move = players.choose(view, "expert", rng, effort=effort)
    print(time.thread_time() - started, move, flush=True)
"""


class OtherExpert(Level):
    def __init__(self, process, effort):
        super().__init__("the other expert")
        self._process, self._effort = process, effort

    def __call__(self, view, rng):
        if len(view.legal) == 1:
            return view.legal[0]
        # A view's fields differ between releases, so they go by name.
        facts = vars(view) | {"legal": view.legal}
        del facts["rules"], facts["history"]
        pickle.dump((facts, rng, self._effort), self._process.stdin)
        self._process.stdin.flush()
        seconds, *move = self._process.stdout.readline().decode().split()
        self.seconds.append(float(seconds))
        return " ".join(move)


def main(folder: Path, deals: int = 600, imagined: int = 100, theirs: int = 150) -> None:
    """`imagined` and `theirs` are deals a move. Set them so that the two take the same time."""
    warm_up()
    stop_the_clock()
    command = [sys.executable, "-E", "-c", SERVER]
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        new = Level("expert", {"effort": imagined / EXPERT.deals})
        old, edges = OtherExpert(process, theirs / EXPERT.deals), []
        for deal in range(deals):
            seatings = {ours: [new if seat in ours else old for seat in range(4)] for ours in PAIRS}
            edges.append(statistics.mean(edge(play_hand(s, deal), o) for o, s in seatings.items()))
            if (deal + 1) % 50 == 0 or deal + 1 == deals:
                print(
                    f"{deal + 1} deals: {summary(edges)}; {new.timing()}; {old.timing()}",
                    flush=True,
                )


if __name__ == "__main__":
    typer.run(main)
