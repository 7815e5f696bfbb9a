"""How many reviewed plays and hints get a reason? `python -m benchmarks.hearts.reasons`"""

from collections import Counter
from random import Random

import typer

from benchmarks.hearts.arena import Level, play_match, stop_the_clock, summary
from benchmarks.hearts.populations import POPULATIONS
from engines.hearts.advice import advise
from engines.hearts.options import Rules
from engines.hearts.review import costliest_plays

HINTS_A_GAME = 8


def plays_of_a_person(rules, seed):
    """The choices of a simulated person, in a game against `medium`."""
    plays, habit = [], POPULATIONS["mixed"][seed % 3]

    def person(view, rng):
        plays.append((view, habit(view, rng)))
        return plays[-1][1]

    play_match([person, *[Level("medium")] * (rules.players - 1)], rules, seed)
    return [(view, move) for view, move in plays if len(view.legal) > 1]


def report(title, comparisons):
    merits = [one.reason.merit for one in comparisons if one.reason]
    share = summary([100 * bool(one.reason) for one in comparisons], 1)
    kinds = ", ".join(
        f"{merit} {n / len(merits):.0%}" for merit, n in Counter(merits).most_common()
    )
    print(f"{title}: {share}% of {len(comparisons)} have a reason\n  {kinds}")


def main(games: int = 30, variant: str = "standard", players: int = 4, target: int = 50) -> None:
    stop_the_clock()
    rules = Rules(variant, players=players, target=target, radius=target)
    reviewed, hinted, passed = [], [], []
    for seed in range(games):
        rng, plays = Random(seed), plays_of_a_person(rules, seed)
        reviewed += [mistake.comparison for mistake in costliest_plays(plays, rng)]
        turns = [view for view, _ in plays if view.trick]
        hinted += [advise(view, rng).comparison for view in rng.sample(turns, HINTS_A_GAME)]
        passed += [advise(view, rng).comparison for view, _ in plays[:1]]
    report("Reviewed plays", reviewed)
    report("Hints where some card is clearly worse", list(filter(None, hinted)))
    print(f"  In {hinted.count(None)} more, all the cards were about as good")
    report("Hints for a pass", passed)


if __name__ == "__main__":
    typer.run(main)
