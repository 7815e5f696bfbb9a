"""What a player may expect of the club whenever it comes to rest."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from bot.sessions import saving
from bot.sessions.session import Session
from bot.sessions.table import Ending
from cogs.tournaments import scoring
from engines.game import DEALER
from storage.tables import fixtures, tournaments
from storage.tables.games import EventKind
from storage.tables.tournaments import Stage

POINTS = {"won": 1, "drew": Fraction(1, 2), "lost": 0}


@dataclass
class Books:
    """The database at one moment."""

    logs: dict
    records: list
    results: list
    learned: dict
    tournaments: list

    @classmethod
    def read(cls, db, closed):
        game_ids = [one for one in db.column("SELECT id FROM games") if one not in closed]
        ultimate = "SELECT games + (SELECT count(*) FROM ultimate_backlog) FROM ultimate_learner"
        return cls(
            {one: saving.fetch(db, one) for one in game_ids},
            db.rows("SELECT user_id, server_id, kind, won, drew, lost, skill FROM records"),
            db.rows("SELECT user_id, server_id, kind, verdict, change FROM results"),
            {
                "noughts": db.value("SELECT games FROM noughts_learners") or 0,
                "ultimate": db.value(ultimate),
            },
            [
                tournaments.load(db, one)
                for one in db.column("SELECT id FROM tournaments ORDER BY id")
            ],
        )


class Promises:
    def __init__(self, club, crowd):
        self.club, self.crowd = club, crowd
        self.logs = {}
        self.closed = set()
        """Games that have ended and been checked."""

    async def check(self):
        books = await self.club.store.read(Books.read, self.closed)
        for game_id, (stored, deadline, results) in books.logs.items():
            shown = self.club.shown[game_id]
            assert (deadline is None) == (stored.ended_at is not None) == bool(shown.ending)
            assert set(results) == set(shown.results)
            if stored.events != self.logs.get(game_id):
                self.the_board_is_what_is_stored(shown, stored)
                self.no_move_is_lost_or_doubled(shown, stored.events)
                self.nobody_loses_on_time_before_their_time(shown, stored)
                self.logs[game_id] = stored.events
            if shown.ending:
                self.closed.add(game_id)
        self.each_game_is_rated_once(books)
        self.each_game_is_learned_once(books)
        for tournament in books.tournaments:
            self.each_pairing_is_played_once(tournament)
            if self.club.is_up(tournament.server_id):
                self.the_standings_are_the_results(tournament)
                self.a_tournament_waits_only_for_its_games(tournament)
        return books

    def the_board_is_what_is_stored(self, shown, stored):
        replayed = Session.replay(shown.game, stored)
        unlogged = {
            name: getattr(shown, name) for name in ("deadline", "results", "deals", "sealed")
        }
        assert replace(replayed, **unlogged) == shown

    def no_move_is_lost_or_doubled(self, game, events):
        old = self.logs.get(game.id, ())
        assert events[: len(old)] == old
        logged = {
            (event.number, event.seat, event.detail)
            for event in events
            if event.kind == EventKind.MOVE
            and event.participant is not None
            and game.participants[event.participant].user_id
        }
        told = {
            (number, seat, move)
            for (game_id, seat, _), (number, move) in self.crowd.accepted.items()
            if game_id == game.id
        }
        assert told <= logged
        # A kill can swallow the answer to a move, so the log may hold more than they were told of.
        turns = {
            (one.decisions[seat], seat, move)
            for one, seat, move in self.crowd.taps
            if one.id == game.id
        }
        assert Counter(one[1:] for one in logged) <= Counter(one[1:] for one in turns)

    def nobody_loses_on_time_before_their_time(self, game, stored):
        for event in stored.events[len(self.logs.get(game.id, ())) :]:
            if event.kind == EventKind.AWAY or event.detail == Ending.TIMED_OUT:
                key = game.id, event.seat
                if not game.clock.total:
                    until_then = replace(stored, events=stored.events[: event.number - 1])
                    key += (Session.replay(game.game, until_then).decisions[event.seat],)
                assert self.crowd.used[key] >= game.clock.seconds

    def each_game_is_rated_once(self, books):
        for game in self.club.shown.values():
            if game.ending in (Ending.PLAYED, Ending.RESIGNED, Ending.TIMED_OUT):
                people = {one.number for one in (*game.founders, *game.seats) if one.user_id}
                counted = sorted(one.participant for one in game.results)
                early = {one for one in people if game.movers.count(one) < 2}
                if game.is_tournament_game or not (early or game.solo):
                    assert counted == sorted(people)
                elif game.ending is Ending.PLAYED:
                    assert people - early <= set(counted) <= people
                elif not game.solo:
                    assert counted == []
        shown = sum(len(game.results) for game in self.club.shown.values())
        assert shown == len(books.results) == sum(sum(record[3:6]) for record in books.records)
        for *key, won, drew, lost, skill in books.records:
            own = [row[3:] for row in books.results if list(row[:3]) == key]
            assert Counter(verdict for verdict, _ in own) == Counter(won=won, drew=drew, lost=lost)
            assert round(40 * skill) == 1000 + sum(change or 0 for _, change in own)

    def each_game_is_learned_once(self, books):
        played = [one.game.name for one in self.club.shown.values() if one.ending is Ending.PLAYED]
        assert books.learned == {kind: played.count(kind) for kind in books.learned}

    def each_pairing_is_played_once(self, tournament):
        games, deals = self.club.shown, {}
        opened = Counter(game.options.get(fixtures.OPTION) for game in games.values())
        for pairing in tournament.pairings:
            for fixture in pairing.games:
                assert opened[fixture.id] == (fixture.game_id is not None)
                if game := games.get(fixture.game_id):
                    for entrant, player in zip(
                        pairing.seats_in(fixture), game.founders, strict=True
                    ):
                        assert (
                            player.level or player.user_id == tournament.entrants[entrant].user_id
                        )
                    for dealt in (move for seat, move in game.moves if seat == DEALER):
                        assert deals.setdefault(pairing.round, dealt) == dealt
        seated = [(one.round, seat) for one in tournament.pairings for seat in one.seats if seat]
        assert len(seated) == len(set(seated))
        if tournament.plan.kind != "hearts":
            met = [frozenset(one.seats) for one in tournament.pairings]
            out, finished = scoring.tally(tournament).out, tournament.stage is Stage.FINISHED
            assert len(met) == len(set(met)) or (out and not scoring.all_play_all(tournament))
            if finished and set(tournament.players) - out:
                assert tournament.round == scoring.rounds_of(tournament)
            if finished and tournament.plan.rounds is None and not tournament.latecomers:
                stayed = set(tournament.starters) - out
                assert set(map(frozenset, combinations(stayed, 2))) <= set(met)

    def the_standings_are_the_results(self, tournament):
        if tournament.stage is Stage.CANCELLED:
            return  # It has none.
        tally = scoring.tally(tournament)
        assert scoring.tally(self.club.noticeboard.shown[tournament.id]) == tally
        for standing in tally.standings:
            own = [score.points for score in tally.scores if score.player == standing.player]
            assert standing.points == sum(own)
        for pairing in (one for one in tournament.pairings if not one.playing):
            if tournament.plan.kind == "hearts":
                (fixture,) = pairing.games
                game = self.club.shown.get(fixture.game_id)
                if game and game.ending is Ending.PLAYED:
                    assert tuple(fixture.report.totals) == tuple(game.position.view(None).totals)
                continue
            for player in pairing.seats:
                earned = [self._earned(tournament, pairing, one, player) for one in pairing.games]
                bye = 2 if tournament.plan.kind == "noughts" else 1
                due = sum(earned) if earned else bye
                absent = self._was_absent(tournament, pairing, player)
                assert tally.points(player, pairing.round) == (0 if absent else due)

    def _was_absent(self, tournament, pairing, player):
        """By the boards: they let a round's time run out unmoved, in this one or in every one."""
        moved, timed_out = set(), set()
        for one in (one for one in tournament.pairings if player in one.seats):
            for fixture in (fixture for fixture in one.games if fixture.report and fixture.game_id):
                game, seat = self.club.shown[fixture.game_id], one.seats_in(fixture).index(player)
                if any(mover == seat for mover, _ in game.moves):
                    moved.add(one.round)
                if game.ending is Ending.TIMED_OUT and game.loser == seat and not one.playing:
                    timed_out.add(one.round)
        return pairing.round in timed_out - moved or bool(timed_out and not moved)

    def _earned(self, tournament, pairing, fixture, player):
        """By the result on the game's board, unless someone was withdrawn before it had one."""
        if forfeited := {pairing.seats_in(fixture)[seat] for seat in fixture.report.deserted}:
            assert forfeited <= scoring.tally(tournament).out
            return player not in forfeited
        game, user_id = self.club.shown[fixture.game_id], tournament.entrants[player].user_id
        verdicts = {game.participants[one.participant].user_id: one.verdict for one in game.results}
        return POINTS[verdicts[user_id]]

    def a_tournament_waits_only_for_its_games(self, tournament):
        games = self.club.shown
        waited_for = {one.playing.game_id for one in tournament.this_round if one.playing}
        own = {fixture.game_id for one in tournament.pairings for fixture in one.games} - {None}
        assert {game_id for game_id in own if not games[game_id].ending} == waited_for
        assert bool(waited_for) == (tournament.stage is Stage.RUNNING)
        gone = {tournament.entrants[one].user_id for one in tournament.withdrawn}
        assert not any(games[one].seat_of(who) is not None for one in waited_for for who in gone)
