"""Do the bots mind the match, and stop a moon? `python -m benchmarks.hearts.sense`"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

import typer

from benchmarks.hearts.arena import Level, Player, fresh_hand, summary, this_hand_only
from benchmarks.hearts.populations import person, shooter
from engines.game import DEALER
from engines.hearts.cards import HEARTS, QUEEN_OF_SPADES
from engines.hearts.moons import moon_runner
from engines.hearts.view import View
from engines.hearts.warm import warm_up

# The totals of the seat that takes the trick, of the seat to play, and of the other two.
MATCHES = {
    "on the leader": (20, 45, 50, 60),
    "on 92, which would lose it the game": (92, 50, 30, 60),
    "on 92, which would win it the game": (92, 44, 50, 60),
}


def last_to_play(players: list[Player], deal: int) -> tuple[list[View], int | None]:
    """The views from which a trick's last card was chosen, and who shot the moon."""
    rng, game, views = Random(deal), fresh_hand(deal), []
    game = game.play(DEALER, game.deal(rng))
    while game.dealt:
        view = game.view(seat := min(game.to_act()))
        if view.trick and len(view.trick.cards) == 3 and len(view.legal) > 1:
            views.append(view)
        game = game.play(seat, players[seat](view, rng))
    return views, game.history[-1].shooter


def chances_to_drop_the_queen() -> Iterator[View]:
    for deal in count():
        views, _ = last_to_play([Level("easy")] * 4, deal)
        drops = (v for v in views if QUEEN_OF_SPADES in v.legal and not takes(v, QUEEN_OF_SPADES))
        yield from islice(drops, 1)


def chances_to_stop_a_moon() -> Iterator[View]:
    """`easy` ducked a heart that it could have taken, and the run went on to be a moon."""
    players = [person(shooter, slips=0), *[Level("easy")] * 3]
    for deal in count():
        views, shot_by = last_to_play(players, deal)
        stops = [
            view
            for view in views
            if shot_by == moon_runner(view) == view.trick.winner
            and HEARTS.intersection(view.trick.cards)
            and QUEEN_OF_SPADES not in view.trick.cards
            and {takes(view, card) for card in view.legal} == {True, False}
        ]
        yield from stops[-1:]


def takes(view: View, card: str) -> bool:
    return view.trick.with_card(card).best == card


def in_match(view: View, totals: tuple[int, ...]) -> View:
    seats = [view.trick.winner, view.seat]
    seats += [seat for seat in view.rules.seats if seat not in seats]
    return replace(view, totals=tuple(totals[seats.index(seat)] for seat in view.rules.seats))


def main(positions: int = 100, moons: int = 100) -> None:
    warm_up()
    drops = list(islice(chances_to_drop_the_queen(), positions))
    stops = list(islice(chances_to_stop_a_moon(), moons))
    players = {"yardstick": this_hand_only, "medium": Level("medium")}
    for name, player in (players | {"expert": Level("expert", {"effort": 0.2})}).items():
        rng = Random(0)
        for match, totals in MATCHES.items():
            hits = [100 * (player(in_match(v, totals), rng) == QUEEN_OF_SPADES) for v in drops]
            print(f"{name} dropped Q♠ {match}: {summary(hits, 1)}% of {positions}")
        stopped = sum(takes(view, player(view, rng)) for view in stops)
        print(f"{name} stopped {stopped} of {moons} moon runs")


if __name__ == "__main__":
    typer.run(main)
