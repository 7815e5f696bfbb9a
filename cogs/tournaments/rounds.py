"""Drawing a round: who meets whom, and with which deals or opening."""

from random import Random

from bot.sessions.game import AnyGame
from cogs.tournaments import scoring
from engines.tournaments import duplicate, pairing
from engines.tournaments.duplicate import Seats
from storage.tables.tournaments import Draw, Tournament


def draw_next(tournament: Tournament, game: AnyGame, rng: Random) -> Draw | None:
    """Draw the next round, or return None if the tournament is over."""
    plan, tables = tournament.plan, _tables(tournament, rng)
    if tables is None:
        return None
    opening = scoring.format_of(plan).random_opening(rng) if plan.random_openings else {}
    hands = int(plan.options["hands"]) if scoring.at_tables(plan) else 0
    deals = [game.start(plan.options).deal(rng) for _ in range(hands)]
    return Draw(tables, {**plan.options, **opening}, deals)


def _tables(tournament: Tournament, rng: Random) -> list[Seats] | None:
    tally, past = scoring.tally(tournament), [one.seats for one in tournament.pairings]
    points = {one.player: one.points for one in tally.standings if one.player not in tally.out}
    rounds_left = scoring.rounds_of(tournament) - tournament.round
    # The last player left still gets the remaining rounds, or a leader could win by leaving.
    if not points or rounds_left <= 0:
        return None
    if scoring.at_tables(tournament.plan):
        return duplicate.seat_tables(list(points), past, rng)
    if scoring.all_play_all(tournament):
        # Someone who has withdrawn stays in the schedule, so that all get the same walkover.
        pairs = pairing.all_play_all(tournament.starters, tournament.round + 1)
        return [pair for pair in pairs if not tally.out.issuperset(pair)]
    past_pairs = [tuple(player for player in seats if player is not None) for seats in past]
    return [*pairing.swiss(points, past_pairs, rng, rounds_left - 1)]
