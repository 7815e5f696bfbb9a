"""Does inference find the hidden cards? `python -m benchmarks.hearts.odds`"""

import math
import statistics
from random import Random

import typer

from benchmarks.hearts.arena import fresh_hand, summary
from engines.game import DEALER
from engines.hearts.advice import Odds, advise, counted_odds
from engines.hearts.players import LEVELS, choose
from engines.hearts.rules import Hearts
from engines.hearts.view import Phase
from engines.hearts.warm import warm_up

TRICKS_SEEN = (2, 5, 8)


def surprise(odds: Odds, game: Hearts) -> float:
    """The mean of −log₂ of the chance given to each card's true holder, floored at 0.1%."""
    holder = {card: seat for seat, hand in enumerate(game.hands) for card in hand}
    return statistics.mean(-math.log2(max(chances[holder[card]], 1e-3)) for card, chances in odds)


def surprises(level: str, deal: int, seconds: float) -> tuple[float, float]:
    """For counting alone and for `expert`, over a hand played by four of `level`."""
    rng, game = Random(deal), fresh_hand(deal)
    game = game.play(DEALER, game.deal(rng))
    counted, inferred = [], []
    while game.phase is not Phase.DEALING:
        view = game.view(seat := min(game.to_act()))
        if len(view.tricks) in TRICKS_SEEN and seat == 0:
            counted.append(surprise(counted_odds(view), game))
            inferred.append(surprise(advise(view, rng, seconds=seconds).odds, game))
        game = game.play(seat, choose(view, level, rng, effort=0.1))
    return statistics.mean(counted), statistics.mean(inferred)


def main(deals: int = 60) -> None:
    warm_up()
    for level in LEVELS:
        results = [surprises(level, deal, 0.1) for deal in range(deals)]
        gains = [counted - inferred for counted, inferred in results]
        baseline = statistics.mean(counted for counted, _ in results)
        print(
            f"{level}: {baseline:.3f} bits a card by counting, {summary(gains, 3)} fewer by Bayes"
        )


if __name__ == "__main__":
    typer.run(main)
