"""The full standings, and one player's rounds, with a key that explains every figure."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.screens.paging import pager
from bot.screens.screen import Button, Choice, Divider, Menu, Screen, row, screen
from bot.words.text import Text, Words, bold, joined, lines, literal, markup, plural, say, small
from cogs.tournaments import scoring, words
from cogs.tournaments.scoring import Tally
from cogs.tournaments.screens import button_id, corrected, heading_of, standing_line
from engines.tournaments.standings import Ruling, Score, Standing
from storage.tables.tournaments import Tournament

_PAGE = 16
_REASONS = {
    Ruling.NO_SHOW: say("no-show"),
    Ruling.GAVE_UP: say("forfeited"),
    Ruling.WALKOVER: say("opponent withdrew"),
    Ruling.NO_RESULT: say("no result"),
    Ruling.CORRECTED: say("corrected by a moderator"),
}
_NO_SHOWS = say(
    "A no-show ran out of time without a move, and scores nothing for that round. Someone who "
    "never moved at all scores nothing in any round."
)


def standings(tournament: Tournament, page: int) -> Screen:
    """Everyone, with their tie-breaks."""
    tally = scoring.tally(tournament)
    last = max(0, len(tally.standings) - 1) // _PAGE
    page = max(0, min(page, last))
    shown = tally.standings[page * _PAGE :][:_PAGE]
    choices = tuple(
        Choice(literal(words.name(tournament, one.player)), str(one.player)) for one in shown
    )
    menu = Menu(button_id(tournament, "rounds"), say("See a player's rounds…"), choices)
    return screen(
        heading_of(tournament),
        lines(*(_with_tie_breaks(tally, one) for one in shown)),
        Divider(),
        lines(_key(tally, tally.scores), corrected(tournament)),
        menu if tally.scores else None,
        pager(lambda to: button_id(tournament, "page", to), page, more=page < last),
    )


def page_of(tally: Tally, player: int) -> int:
    """The page of the standings that a player is on, or the first."""
    order = [one.player for one in tally.standings]
    return order.index(player) // _PAGE if player in order else 0


def rounds_played(tournament: Tournament, player: int) -> Screen:
    """One player's points, round by round, and the sums that give their tie-breaks."""
    tally = scoring.tally(tournament)
    (standing,) = [one for one in tally.standings if one.player == player]
    own = [score for score in tally.scores if score.player == player]
    rounds = [_round_line(tournament, score) for score in own]
    return screen(
        heading_of(tournament),
        lines(_with_tie_breaks(tally, standing), *rounds),
        lines(*_sums(tally, standing, own)) if own else None,
        Divider(),
        _key(tally, own),
        row(Button(say("Standings"), button_id(tournament, "page", page_of(tally, player)))),
    )


def _with_tie_breaks(tally: Tally, standing: Standing) -> Text:
    tie_breaks = joined(" · ", map(words.points, standing.tie_breaks))
    return markup("{} ({})", standing_line(tally, standing), tie_breaks)


def _round_line(tournament: Tournament, score: Score) -> Words:
    met: Text | None = None
    if score.totals:
        own, *rivals = map(words.points, score.totals)
        # Translators: {own} is a player's total at a table, and {rivals} is a list of totals.
        met = say("total {own}, rivals {rivals}", own=own, rivals=joined(" / ", rivals))
    elif score.opponent is not None:
        met = say("against {name}", name=literal(words.name(tournament, score.opponent)))
    elif not scoring.at_tables(tournament.plan):
        met = say("bye")
    won = say(
        "Round {number}: {points}", number=score.round, points=bold(words.points(score.points))
    )
    return joined(" · ", [won, met, _REASONS[score.reason] if score.reason else None])


def _sums(tally: Tally, standing: Standing, own: Sequence[Score]) -> Iterator[Text]:
    def added(terms: Sequence[Words], total: Fraction) -> Words:
        return joined(" = ", [joined(" + ", terms), bold(words.points(total))])

    if scoring.at_tables(tally.tournament.plan):
        margins = [words.points(score.margin) for score in own]
        yield say("Margin: {sum}", sum=added(margins, standing.tie_breaks[0]))
        return
    win = scoring.games_each(tally.tournament.plan)
    theirs = [words.points(tally.opposition[score]) for score in own]
    weighted = [
        markup("{}×{}", opponent, words.points(score.points / win))
        for opponent, score in zip(theirs, own, strict=True)
    ]
    yield say("Buchholz: {sum}", sum=added(theirs, standing.tie_breaks[0]))
    yield say("Sonneborn–Berger: {sum}", sum=added(weighted, standing.tie_breaks[1]))


def _key(tally: Tally, scores: Sequence[Score]) -> Words:
    """The rules behind these scores. A rule for a special case is left out unless it was used."""
    tournament = tally.tournament
    explain = _key_at_tables if scoring.at_tables(tournament.plan) else _key_in_pairs
    points, tie_breaks = explain(tally, scores)
    if any(score.reason is Ruling.NO_SHOW for score in scores):
        points.append(_NO_SHOWS)
    if tournament.old_scoring and tally.out:
        points.append(words.who_may_win(tournament))
    figures = [figure for one in scores for figure in (one.points, one.margin)]
    figures += [figure for one in tally.standings for figure in one.tie_breaks]
    if any(words.rounded(figure) != figure for figure in figures):
        tie_breaks.append(say("Figures are shown rounded to two decimals."))
    return lines(small(joined(" ", points)), small(joined(" ", tie_breaks)))


def _key_in_pairs(tally: Tally, scores: Sequence[Score]) -> tuple[list[Text], list[Text]]:
    win, reasons = scoring.games_each(tally.tournament.plan), {score.reason for score in scores}
    points = [say("A win is 1 point and a draw is half.")]
    tie_breaks = [
        say(
            "In brackets are the tie-breaks. Buchholz adds up your opponents' points. "
            "Sonneborn–Berger first multiplies each by your share of the points when you met."
        )
    ]
    if win > 1:
        points.append(say("A round is two games."))
    if any(score.opponent is None for score in scores):
        points.append(plural("A bye is {count} point.", "A bye is {count} points.", win))
        tie_breaks.append(say("A bye counts as an opponent with as many points as you have."))
    if reasons & {Ruling.GAVE_UP, Ruling.WALKOVER}:
        points.append(say("Whoever is withdrawn loses the games that they had not finished."))
    if Ruling.NO_RESULT in reasons:
        points.append(say("A game with no result counts as a draw."))
    totals = {one.player: one.points for one in tally.standings}
    if any(one.opponent and tally.opposition[one] != totals[one.opponent] for one in scores):
        tie_breaks.append(
            say(
                "An opponent who joined late or withdrew counts for {half} more for each "
                "finished round in which they were not paired.",
                half=words.points(Fraction(win, 2)),
            )
        )
    return points, tie_breaks


def _key_at_tables(tally: Tally, scores: Sequence[Score]) -> tuple[list[Text], list[Text]]:
    tournament, reasons = tally.tournament, {score.reason for score in scores}
    points = [
        say(
            "Your points for a round are the share of your rivals whose total was higher than "
            "yours, with a tie counting half."
        ),
        _who_the_rivals_are(tournament),
    ]
    tie_breaks = [
        say(
            "In brackets is the tie-break, your margin: your rivals' mean total less your own, "
            "added up over the rounds."
        )
    ]
    if note := scoring.format_of(tournament.plan).note_on_totals(tournament.plan.options):
        points.append(note)
    if Ruling.GAVE_UP in reasons:
        points.append(say("You forfeit a round if you leave, or a bot makes most of your moves."))
    if Ruling.NO_RESULT in reasons:
        points.append(say("A table with no result gives half a point, and no margin."))
    if reasons & {Ruling.GAVE_UP, Ruling.NO_SHOW, Ruling.CORRECTED}:
        tie_breaks.append(say("A round that was missed or forfeited cannot raise it."))
    return points, tie_breaks


def _who_the_rivals_are(tournament: Tournament) -> Text:
    if all(table.number == 1 for table in tournament.pairings):
        return say("Your rivals are the other three seats at your table, bots included.")
    return say(
        "Your rivals sat in your seat at the other tables. In a round in which no other table "
        "finishes, they are the other three seats at yours."
    )
