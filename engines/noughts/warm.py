"""Gets the compiled training loops ready, so that the first `/noughts train` does not wait."""

from random import Random

from engines.noughts.learners.menace import Menace
from engines.noughts.learners.tally import Tally
from engines.noughts.training import train_batch


def warm_up() -> None:
    """Between them, these two rules use every loop. Play itself needs nothing compiled."""
    for memory in (Tally(), Menace()):
        train_batch(memory, 1, Random())
