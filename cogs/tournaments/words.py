"""A tournament's name, terms and people, as its screens say them."""

from fractions import Fraction

from bot.screens.components import clip
from bot.words.text import Text, Words, bold, joined, listing, literal, number, plural, say
from cogs.play import clock_options, notices
from cogs.registry import games
from cogs.tournaments import scoring
from cogs.tournaments.scoring import Tally
from engines.tournaments import duplicate, pairing
from storage.tables.games import Place
from storage.tables.tournaments import Plan, Summary, Tournament

_LONGEST_NAME = 20


def title(plan: Plan) -> Text:
    game = games()[plan.kind].title
    return literal(plan.name) if plan.name else say("{game} tournament", game=game)


def name(tournament: Tournament, player: int) -> Words:
    entrant = tournament.entrants.get(player)
    return clip(entrant.name, _LONGEST_NAME) if entrant else say("A former player")


def rounded(value: Fraction | float) -> Fraction:
    """Round to two decimals, with halves away from zero. `round` would make 0.125 into 0.12."""
    size = Fraction(int(100 * abs(Fraction(value)) + Fraction(1, 2)), 100)
    return size if value > 0 else -size


def points(value: Fraction | float) -> Text:
    """A score, with no more decimals than it needs, and at most two."""
    hundredths = int(100 * rounded(value))
    return number(hundredths / 100, (hundredths % 100 > 0) + (hundredths % 10 > 0))


def link(tournament: Summary, message_id: int | None) -> str:
    channel_id = tournament.channel_id
    return notices.address(Place(tournament.server_id, channel_id, channel_id, message_id))


def terms(plan: Plan) -> Words:
    played = scoring.format_of(plan).rules_in_words(plan.options) or [games()[plan.kind].title]
    return joined(
        " · ",
        [
            *played,
            say("Random openings") if plan.random_openings else None,
            clock_options.name(plan.clock),
            say("Rated") if plan.options["rated"] else say("Casual"),
        ],
    )


def how_it_runs(plan: Plan) -> Words:
    if scoring.at_tables(plan):
        alone = say("If there is only one table, you are scored against the other three seats.")
        tables = plural(
            "{count} round at tables of four, with bots in spare seats. Every table gets the same "
            "deals, and you are scored against the same seat at the others.",
            "{count} rounds at tables of four, with bots in spare seats. Every table gets the same "
            "deals, and you are scored against the same seat at the others.",
            plan.rounds or duplicate.DEFAULT_ROUNDS,
        )
        return joined(" ", [tables, alone])
    system: Words = plural(
        "With up to {count} player, everyone plays everyone. With more, each round pairs people "
        "with similar scores.",
        "With up to {count} players, everyone plays everyone. With more, each round pairs people "
        "with similar scores.",
        pairing.MOST_WHO_ALL_PLAY_ALL,
    )
    if plan.rounds:
        rounds = plural(
            "{count} round, and nobody is knocked out.",
            "{count} rounds, and nobody is knocked out.",
            plan.rounds,
        )
        fewer = plural(
            "If fewer than {count} person starts, everyone plays everyone, in fewer rounds.",
            "If fewer than {count} people start, everyone plays everyone, in fewer rounds.",
            pairing.players_for(plan.rounds),
        )
        system = joined(" ", [rounds, fewer if plan.rounds > 1 else None])
    two_games = say("You play each opponent twice, once as each side.")
    return joined(" ", [system, two_games if scoring.games_each(plan) > 1 else None])


def who_may_win(tournament: Tournament) -> Text:
    if tournament.old_scoring:
        return say("Whoever withdrew is ranked last, and cannot take the title.")
    return say("Byes and forfeits alone do not win the title: it takes a game that was played.")


def who_won(tally: Tally) -> Words:
    names = [bold(name(tally.tournament, one)) for one in tally.champions]
    if len(names) > duplicate.SEATS:
        return plural(
            "🏆 {count} person shares the title.", "🏆 {count} people share the title.", len(names)
        )
    if len(names) > 1:
        return say("🏆 {winners} share the title.", winners=listing(names))
    if names:
        return say("🏆 {winner} wins the tournament!", winner=names[0])
    if not any(one.points for one in tally.standings):
        return say("Nobody scored, so nobody takes the title.")
    return joined(" ", [say("Nobody takes the title."), who_may_win(tally.tournament)])
