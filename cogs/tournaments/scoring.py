"""Works out a tournament's scores and standings from the reports of its games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cogs.play.declaration import TournamentFormat
from cogs.registry import games
from engines.tournaments import duplicate, pairing, standings
from engines.tournaments.duplicate import Seats
from engines.tournaments.standings import Ruling, Score, Standing
from storage.tables.fixtures import Report
from storage.tables.tournaments import Pairing, Plan, Stage, Tournament

NO_SHOWS_THAT_WITHDRAW = 2

_HALF = Fraction(1, 2)


def format_of(plan: Plan) -> TournamentFormat:
    return games()[plan.kind].tournament


def at_tables(plan: Plan) -> bool:
    return format_of(plan).at_tables


def games_each(plan: Plan) -> int:
    """How many games a pairing plays, and so how many points a round is worth."""
    return format_of(plan).games_each


def rounds_of(tournament: Tournament) -> int:
    """The number of rounds in a tournament that has started."""
    plan = tournament.plan
    if at_tables(plan):
        return plan.rounds or duplicate.DEFAULT_ROUNDS
    return pairing.rounds_for(len(tournament.starters), plan.rounds)


def last_round_to_join(tournament: Tournament) -> int:
    """A latecomer misses the current round, and may miss at most half of all the rounds."""
    return rounds_of(tournament) // 2


def all_play_all(tournament: Tournament) -> bool:
    """Whether it is a round robin. Its fixed schedule has no place for a latecomer."""
    whole = pairing.all_play_all_rounds(len(tournament.starters))
    in_pairs = not at_tables(tournament.plan)
    return in_pairs and rounds_of(tournament) == whole and not tournament.latecomers


@dataclass(frozen=True, slots=True)
class Tally:
    tournament: Tournament = field(compare=False)
    scores: list[Score]
    standings: list[Standing]
    opposition: Mapping[Score, Fraction]
    """In a game for two, what the opponent in each score counts for in the tie-breaks."""
    out: frozenset[int]
    """The players who have been withdrawn, and are not paired again."""
    contenders: frozenset[int]
    """Whoever may take the title."""

    @property
    def champions(self) -> list[int]:
        able = [one for one in self.standings if one.points and one.player in self.contenders]
        return [one.player for one in able if one.place == able[0].place]

    def points(self, player: int, round_number: int) -> Fraction | None:
        own = (one for one in self.scores if (one.player, one.round) == (player, round_number))
        return next((score.points for score in own), None)


def tally(tournament: Tournament) -> Tally:
    players, scores = tournament.players, list(_scores(tournament))
    opposition: dict[Score, Fraction] = {}
    if at_tables(tournament.plan):
        tie_breaks = standings.by_margin(players, scores)
    else:
        whole_rounds = tournament.round - any(one.playing for one in tournament.this_round)
        win = games_each(tournament.plan)
        opposition = standings.opposition(players, scores, rounds=whole_rounds, win=win)
        tie_breaks = standings.by_opponents(players, opposition, win)
    no_shows = Counter(player for one in tournament.pairings for player in _no_shows(one))
    out = tournament.withdrawn.union(
        player for player, count in no_shows.items() if count >= NO_SHOWS_THAT_WITHDRAW
    )
    if tournament.stage is Stage.RUNNING:
        out |= set(players) - tournament.entrants.keys()
    contenders = frozenset(player for one in tournament.pairings for player in _who_played(one))
    if tournament.old_scoring:
        contenders = frozenset(players) - out
    ranked = standings.rank(players, scores, tie_breaks, out if tournament.old_scoring else ())
    return Tally(tournament, scores, ranked, opposition, out, contenders)


def _scores(tournament: Tournament) -> Iterator[Score]:
    # A player who missed a round and has never moved gets no points for a bye or a forfeit.
    absent = {player for one in tournament.pairings for player in _no_shows(one)}
    absent -= {player for one in tournament.pairings for player in _who_moved(one)}
    for number in range(1, tournament.round + 1):
        pairings = [one for one in tournament.pairings if one.round == number]
        for one in pairings:
            if at_tables(tournament.plan):
                found = _table_scores(one, pairings)
            else:
                found = _pair_scores(one, games_each(tournament.plan))
            no_shows = () if tournament.old_scoring else absent | _no_shows(one)
            for score in found:
                if (corrected := one.corrections.get(score.player)) is not None:
                    yield replace(score, points=corrected, reason=Ruling.CORRECTED)
                elif score.player in no_shows:
                    yield _forfeited(score, Ruling.NO_SHOW)
                else:
                    yield score


def _forfeited(score: Score, reason: Ruling) -> Score:
    return replace(score, points=Fraction(0), margin=min(score.margin, Fraction(0)), reason=reason)


def _pair_scores(pair: Pairing, win: int) -> Iterator[Score]:
    players = [player for player in pair.seats if player is not None]
    if len(players) == 1:
        yield Score(players[0], pair.round, Fraction(win))
    elif not pair.playing:
        for player, opponent in (players, players[::-1]):
            results = [_points(report, seats.index(player)) for seats, report in _reports(pair)]
            points = sum((points for points, _ in results), Fraction(0))
            reason = next((reason for _, reason in results if reason), None)
            yield Score(player, pair.round, points, opponent, reason=reason)


def _points(report: Report, seat: int) -> tuple[Fraction, Ruling | None]:
    """A game with no result was neither player's doing, so it counts as a draw."""
    if seat in report.deserted:
        return Fraction(0), Ruling.GAVE_UP
    if report.deserted:
        return Fraction(1), Ruling.WALKOVER
    if not report.places:
        return _HALF, Ruling.NO_RESULT
    return _HALF if len(set(report.places)) == 1 else Fraction(report.places[seat] == 1), None


def _table_scores(table: Pairing, tables: list[Pairing]) -> Iterator[Score]:
    """A table's scores. There are none until the round ends, as they hint at the shared deals."""
    reports = [report for one in tables for _, report in _reports(one)]
    if len(reports) < len(tables):
        return
    index, totals = tables.index(table), [report.totals for report in reports]
    for seat, player in enumerate(table.seats):
        if player is None:
            continue
        score = Score(player, table.round, _HALF, reason=Ruling.NO_RESULT)
        if totals[index]:
            own, rivals = totals[index][seat], duplicate.rivals_of(totals, index, seat)
            points, margin = duplicate.score_seat(own, rivals)
            score = Score(player, table.round, points, margin=margin, totals=(own, *rivals))
        if seat in reports[index].deserted or (totals[index] and seat not in reports[index].moved):
            score = _forfeited(score, Ruling.GAVE_UP)
        yield score


def _reports(pair: Pairing) -> list[tuple[Seats, Report]]:
    """The seating and the report of each of a pairing's finished games."""
    return [(pair.seats_in(game), game.report) for game in pair.games if game.report]


def _who_moved(pair: Pairing) -> set[int | None]:
    return {seats[seat] for seats, report in _reports(pair) for seat in report.moved}


def _who_played(pair: Pairing) -> set[int]:
    """The players who moved, were given points, or had a result that was no time-out or forfeit."""
    played = _who_moved(pair) | {one for one, points in pair.corrections.items() if points}
    for seats, report in _reports(pair):
        if report.places and not (report.late or report.deserted):
            played.update(seats)
    return {one for one in played if one is not None}


def _no_shows(pair: Pairing) -> set[int]:
    """The players who ran out of time without moving, unless a moderator gave them points."""
    if pair.playing:
        return set()
    late = {seats[seat] for seats, report in _reports(pair) for seat in report.late}
    idle = late - _who_moved(pair)
    return {one for one in idle if one is not None and not pair.corrections.get(one)}
