"""What does aggression buy, and at what price? `python -m benchmarks.hearts.aggression`"""

import typer

from benchmarks.hearts.arena import Level, play_hand, summary
from engines.hearts.warm import warm_up

TOTALS = (40, 60, 25, 60)
"""Ours first. The seat across is the one to beat."""


def main(deals: int = 600, effort: float = 0.3) -> None:
    """The same deals at each setting, against three `classic`."""
    warm_up()
    rivals = [Level("classic")] * 3
    scores = {}
    for aggression in (0, 1):
        players = [Level("expert", {"aggression": aggression, "effort": effort}), *rivals]
        scores[aggression] = [play_hand(players, deal, TOTALS).scores for deal in range(deals)]
    for seat, name in enumerate(("expert", "left", "the leader", "right")):
        changes = [
            (fierce[seat] - mild[seat]).real for mild, fierce in zip(*scores.values(), strict=True)
        ]
        print(f"{name}: {summary(changes)} more points a hand at aggression 1 than at 0")


if __name__ == "__main__":
    typer.run(main)
