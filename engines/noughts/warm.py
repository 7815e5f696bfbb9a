"""Gets the compiled code ready, so that neither training nor a game of Ultimate waits for it."""

from random import Random

from engines.noughts.learner import warm_up_ultimate
from engines.noughts.learners.menace import MenaceRule
from engines.noughts.training import train_batch


def warm_up() -> None:
    warm_up_ultimate()
    train_batch(MenaceRule(), 1, Random())  # This rule uses both of training's loops.
