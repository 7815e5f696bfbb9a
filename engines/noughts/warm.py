"""Gets the compiled code ready, so that neither training nor a game of Ultimate waits for it."""

from random import Random

from engines.noughts.learners.menace import MenaceRule
from engines.noughts.learners.tally import TallyRule
from engines.noughts.training import train_batch
from engines.noughts.ultimate.warm import warm_up as warm_up_ultimate


def warm_up() -> None:
    warm_up_ultimate()
    # Between them, these two rules use every training loop.
    for memory in (TallyRule(), MenaceRule()):
        train_batch(memory, 1, Random())
