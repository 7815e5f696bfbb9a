"""Two of ours against two of OpenSpiel's ISMCTS. `python -m benchmarks.hearts.ismcts`"""

import statistics
from random import Random
from time import thread_time

import pyspiel
import typer

from benchmarks.hearts import spiel
from benchmarks.hearts.arena import Level, edge, fresh_hand, summary
from engines.game import DEALER
from engines.hearts.options import Rules
from engines.hearts.players import choose
from engines.hearts.view import FinishedHand, Phase
from engines.hearts.warm import warm_up

CARDS = {action: card for card, action in spiel.ACTIONS.items()}
SIMULATIONS = 1000
PAIRS = ((0, 2), (1, 3))


class Opponent:
    """ISMCTS with random playouts. It crashes while passing, so `medium` passes for it."""

    def __init__(self, exploration: float) -> None:
        self.game = spiel.load(Rules())
        self.seconds: list[float] = []
        self._evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
        self._bot = pyspiel.ISMCTSBot(
            0,
            self._evaluator,
            exploration,
            SIMULATIONS,
            -1,
            pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
            False,
            False,
        )

    def card(self, state: pyspiel.State) -> str:
        if len(actions := state.legal_actions()) == 1:
            return CARDS[actions[0]]
        started = thread_time()
        action = self._bot.step(state)
        self.seconds.append(thread_time() - started)
        return CARDS[action]


def play_hand(player: Level, ours: tuple[int, ...], opponent: Opponent, deal: int) -> FinishedHand:
    rng = Random(deal)
    state = fresh_hand(deal)
    state = state.play(DEALER, state.deal(rng))
    theirs = spiel.dealt_state(opponent.game, state.direction, state.dealt)
    while state.phase is not Phase.DEALING:
        seat = min(state.to_act())
        if seat in ours:
            move = player(state.view(seat), rng)
        elif state.phase is Phase.PASSING:
            move = choose(state.view(seat), "medium", rng)
        else:
            move = opponent.card(theirs)
        spiel.apply(theirs, move.split())
        state = state.play(seat, move)
    return state.history[-1]


def main(deals: int = 250, effort: float = 1.0, exploration: float = 10.0) -> None:
    """Each deal is played twice, with the pairs changing places."""
    warm_up()
    player, opponent = Level("expert", {"effort": effort}), Opponent(exploration)
    edges = [
        statistics.mean(edge(play_hand(player, ours, opponent, deal), ours) for ours in PAIRS)
        for deal in range(deals)
    ]
    print(f"two expert against two ISMCTS: {summary(edges)} points a hand, over {deals} deals")
    print(f"{player.timing()}; ISMCTS took {1000 * statistics.mean(opponent.seconds):.1f} ms")


if __name__ == "__main__":
    typer.run(main)
