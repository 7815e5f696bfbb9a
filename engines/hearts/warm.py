"""Gets the compiled search ready before anyone is waiting for it."""

from random import Random

from engines.game import DEALER
from engines.hearts.advice import advise
from engines.hearts.learner.habits import strangers
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.options import Rules
from engines.hearts.players import DEFAULT_AGGRESSION, choose
from engines.hearts.review import searched
from engines.hearts.rules import Hearts


def warm_up() -> None:
    """Compile or load every function that play, advice and learning use."""
    from engines.hearts import search
    from engines.hearts.learner.memory import HeartsMemory

    rng = Random(0)
    game = Hearts(Rules())
    game = game.play(DEALER, game.deal(rng))
    for seat in sorted(game.to_act()):
        game = game.play(seat, choose(game.view(seat), "expert", rng, effort=0.01))
    view = game.view(min(game.to_act()))
    advise(view, rng, seconds=0.001)
    searched(view, 1, rng).play_outs(view.legal, 1)
    search.score_moon(view, DEFAULT_AGGRESSION)
    while game.dealt:
        seat = min(game.to_act())
        game = game.play(seat, game.legal_moves(seat)[0])
    lesson = HeartsLesson(game.rules, game.history[0], frozenset(), frozenset())
    HeartsMemory().learn(lesson, strangers(game.rules))
