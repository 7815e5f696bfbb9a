"""How much better than `expert` does `learner` do? `python -m benchmarks.hearts.learner`

Both play the same deals, from the same seat, against the same people.
"""

import statistics
from random import Random
from time import process_time
from typing import Annotated

import typer

from benchmarks.hearts.arena import Level, edge, play_hand, stop_the_clock, summary
from benchmarks.hearts.populations import JUNK, POPULATIONS
from engines.hearts.learner.habits import Habits, strangers
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.learner.memory import HeartsMemory
from engines.hearts.options import Rules
from engines.hearts.search import EXPERT
from engines.hearts.warm import warm_up

LESSON_DEALS = 1_000_000
"""The first deal that is taught. Those that are played for the score start at 0."""

JUNK_HANDS = 1000
TABLES = POPULATIONS | {"expert": [Level("expert", {"effort": 50 / EXPERT.deals})]}


def seated(people, rules, deal):
    return Random(f"seats {deal}").choices(people, k=rules.players)


def lesson_of(people, rules, number):
    deal = LESSON_DEALS + number
    hand = play_hand(seated(people, rules, deal), deal, variant=rules.variant)
    return HeartsLesson(rules, hand, frozenset(rules.seats), rules.deck)


def taught(people, rules, sizes):
    """The memory after each of these numbers of hands."""
    memory, seconds, memories = HeartsMemory(), 0, {}
    for number in range(max(sizes, default=0)):
        lesson = lesson_of(people, rules, number)
        started = process_time()
        memory, _ = memory.learn(lesson, strangers(rules))
        seconds += process_time() - started
        if number + 1 in sizes:
            memories[f"{number + 1:,} hands"] = memory
            _, chance, at_first = memory.curve()[-1]
            print(
                f"{number + 1:,} hands: {1000 * seconds / (number + 1):.1f} ms each, "
                f"{len(memory.to_bytes()):,} bytes, chance {chance:.0%} from {at_first:.0%}"
            )
    return memories


def spoilt(rules):
    """Memories of nothing but junk: from a file that hides who played it, and from one person."""
    memory, habits = HeartsMemory(), {0: Habits()}
    for number in range(JUNK_HANDS):
        memory, habits = memory.learn(lesson_of([JUNK["contrary"]], rules, number), habits)
    [anonymous] = taught([JUNK["random"]], rules, [JUNK_HANDS]).values()
    return {"random junk from strangers": anonymous, "contrary junk from one person": memory}


def main(
    table: Annotated[str, typer.Argument(help=f"One of {', '.join(TABLES)}.")],
    hands: Annotated[
        list[int], typer.Option(help="Hands to learn. Repeat it to try several.")
    ] = (),
    teachers: Annotated[str, typer.Option(help="Whose hands, if not the table's.")] = "",
    junk: bool = False,
    deals: int = 2000,
    players: int = 4,
    rules: str = "standard",
    imagined: Annotated[int, typer.Option(help="The learner's deals a move.")] = 100,
    theirs: Annotated[int, typer.Option(help="Expert's, which cost less time each.")] = 200,
) -> None:
    warm_up()
    stop_the_clock()
    house, effort = Rules(rules, players=players), imagined / EXPERT.deals
    memories = taught(TABLES[teachers or table], house, hands) | (spoilt(house) if junk else {})
    levels = {"expert": Level("expert", {"effort": theirs / EXPERT.deals})}
    for name, memory in memories.items():
        rivals = memory.rivals(house, strangers(house))
        levels[name] = Level("learner", {"effort": effort, "rivals": rivals})
    edges = {name: [] for name in levels}
    for deal in range(deals):
        seats, seat = seated(TABLES[table], house, deal), deal // len(house.directions) % players
        for name, level in levels.items():
            seats[seat] = level
            edges[name].append(edge(play_hand(seats, deal, variant=rules), [seat]))
        if (deal + 1) % 100 == 0 or deal + 1 == deals:
            report(levels, edges)


def report(levels, edges):
    base = edges["expert"]
    print(f"{len(base)} deals: edge {statistics.mean(base):.2f}; {levels['expert'].timing()}")
    for name in list(levels)[1:]:
        gains = [ours - theirs for ours, theirs in zip(edges[name], base, strict=True)]
        print(f"  after {name}: {summary(gains)} more; {levels[name].timing()}", flush=True)


if __name__ == "__main__":
    typer.run(main)
