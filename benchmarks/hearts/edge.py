"""One level against three of another, in points a hand. `python -m benchmarks.hearts.edge`"""

import typer

from benchmarks.hearts.arena import Level, edges, one_against_three, summary
from engines.hearts.warm import warm_up


def main(one: str, three: str, deals: int = 250, effort: float = 1.0) -> None:
    warm_up()
    player = Level(one, {"effort": effort})
    results = one_against_three(player, Level(three), range(deals))
    moons = sum(hand.shooter == seat for hands in results for seat, hand in enumerate(hands))
    print(f"{one} against three {three}: {summary(edges(results))} points a hand")
    print(f"{deals} deals, each from four seats; {moons} moons shot; {player.timing()}")


if __name__ == "__main__":
    typer.run(main)
