"""The transactions that change a tournament. Each happens whole or not at all, or refuses."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from bot.refusals import Refusal
from bot.sessions.actions import Person
from bot.words.text import number, plural, say
from cogs.tournaments import schedule, scoring
from engines.tournaments.pairing import MOST_PLAYERS
from storage.db import Db
from storage.store import Store
from storage.tables import fixtures, tournaments
from storage.tables.fixtures import Report
from storage.tables.tournaments import Draw, Entrant, Pairing, Plan, Stage, Tournament

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOST_LIVE = 5
MOST_IDLE_WEEKS = 4
GONE = say("That tournament is no longer here. `/tournament show` finds the ones that are.")


async def apply(
    store: Store,
    tournament_id: int,
    change: Callable[Concatenate[Db, Tournament, Arguments], Result],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Result:
    """Make one of the changes below, to the tournament as it stands."""

    def transaction(db: Db) -> Result:
        tournament = tournaments.load_to_change(db, tournament_id)
        if tournament is None:
            raise Refusal(GONE)
        return change(db, tournament, *args, **kwargs)

    return await store.write(transaction)


def create(db: Db, server_id: int, channel_id: int, plan: Plan, start: float | None) -> int:
    db.lock(f"tournaments {server_id}")
    if len(tournaments.live_in(db, server_id)) >= MOST_LIVE:
        raise Refusal(
            plural(
                "A server can have {count} tournament at once. Wait for it to end, or use "
                "`/tournament cancel`.",
                "A server can have {count} tournaments at once. Wait for one to end, or use "
                "`/tournament cancel`.",
                MOST_LIVE,
            )
        )
    return tournaments.create(db, server_id, channel_id, plan, start)


def require_live(tournament: Tournament) -> None:
    if not tournament.stage.live:
        raise Refusal(say("This tournament is over."))


def _require_sign_up(tournament: Tournament) -> None:
    require_live(tournament)
    if tournament.stage is Stage.RUNNING:
        raise Refusal(say("This tournament has started already."))


def join(db: Db, tournament: Tournament, person: Person) -> None:
    require_live(tournament)
    late = tournament.stage is Stage.RUNNING
    if entrant := tournament.entrant(person.user_id):
        if late and entrant.id in scoring.tally(tournament).out:
            raise Refusal(say("You have been withdrawn from this tournament, which is for good."))
        raise Refusal(say("You are in already. **Leave** takes you out."))
    if late and tournament.round > scoring.last_round_to_join(tournament):
        raise Refusal(say("It is too late to join: you would miss more than half of the rounds."))
    if len(tournament.entrants) >= MOST_PLAYERS:
        raise Refusal(
            plural(
                "This tournament is full, with {count} person.",
                "This tournament is full, with {count} people.",
                MOST_PLAYERS,
            )
        )
    entered = tournaments.enter(db, tournament.id, person.user_id, person.name)
    if late:
        tournaments.update(db, tournament.id, latecomers=[*tournament.latecomers, entered])


def leave_sign_up(db: Db, tournament: Tournament, entrant: Entrant) -> None:
    _require_sign_up(tournament)
    tournaments.remove_entrant(db, entrant.id)


def withdraw(db: Db, tournament: Tournament, entrant: Entrant) -> None:
    require_live(tournament)
    if tournament.stage is Stage.SIGN_UP:
        tournaments.remove_entrant(db, entrant.id)
    else:
        withdrawn = sorted({*tournament.withdrawn, entrant.id})
        tournaments.update(db, tournament.id, withdrawn=withdrawn)


def leave(db: Db, tournament: Tournament, user_id: int) -> None:
    """Withdraw a player at their own request. The director then resigns their game, if any.

    If they resigned first, that could end the round and they would be paired for the next.
    """
    if entrant := tournament.entrant(user_id):
        withdraw(db, tournament, entrant)
        tournaments.mark_left(db, entrant.id)


async def leave_all(store: Store, user_id: int) -> None:
    for tournament_id in await store.read(tournaments.entered_by, user_id):
        with suppress(Refusal):  # It is over.
            await apply(store, tournament_id, leave, user_id)


def start(db: Db, tournament: Tournament, rng: Random) -> None:
    _require_sign_up(tournament)
    if len(tournament.entrants) < 2:
        raise Refusal(say("It takes at least two people. Wait for more to tap **Join**."))
    starters = rng.sample(list(tournament.entrants), len(tournament.entrants))
    tournaments.update(db, tournament.id, stage=Stage.RUNNING, starters=starters)


def meet_start_time(db: Db, tournament: Tournament, rng: Random, now: float) -> None:
    if tournament.stage is not Stage.SIGN_UP or tournament.starts_at is None:
        return
    # If the bot was down at the start time, the players have left and would forfeit unfairly.
    missed = now - tournament.starts_at > schedule.LATEST_START_SECONDS
    if missed and not tournament.plan.clock.slow:
        if tournament.plan.weekly:
            _end(db, tournament, Stage.MISSED, now)
        else:
            tournaments.update(db, tournament.id, starts_at=None)
    elif len(tournament.entrants) < 2:
        _end(db, tournament, Stage.TOO_FEW, now)
    else:
        start(db, tournament, rng)


def keep_out(db: Db, tournament: Tournament) -> None:
    """Call off a sign-up, and its weekly series, because its channel is no longer allowed."""
    if tournament.stage is Stage.SIGN_UP:
        tournaments.update(db, tournament.id, stage=Stage.KEPT_OUT)


def advance(db: Db, tournament: Tournament, seen: int, draw: Draw | None, now: float) -> None:
    """Begin the next round, or finish. Nothing is done if it has changed since revision `seen`."""
    if tournament.revision != seen + 1:  # `load_to_change` has added 1 to it.
        return
    if draw is None:
        forgotten = set(tournament.players) - tournament.entrants.keys()
        withdrawn = sorted(tournament.withdrawn | forgotten)
        tournaments.update(db, tournament.id, withdrawn=withdrawn)
        tournaments.crown(db, tournament, scoring.tally(tournament).champions)
        _end(db, tournament, Stage.FINISHED, now)
    else:
        tournaments.add_round(db, tournament, draw, scoring.games_each(tournament.plan))


def _end(db: Db, tournament: Tournament, stage: Stage, now: float) -> None:
    tournaments.update(db, tournament.id, stage=stage)
    plan, idle_weeks = tournament.plan, 0 if stage is Stage.FINISHED else tournament.idle_weeks + 1
    if plan.weekly and tournament.starts_at and idle_weeks < MOST_IDLE_WEEKS:
        next_start = schedule.next_week(tournament.starts_at, plan.zone, now)
        where = (tournament.server_id, tournament.channel_id)
        tournaments.create(db, *where, plan, next_start, idle_weeks)


def cancel(db: Db, tournament: Tournament) -> None:
    """Cancel a tournament. The director then stops its live games."""
    require_live(tournament)
    tournaments.update(db, tournament.id, stage=Stage.CANCELLED)
    for game in (game for one in tournament.this_round for game in one.games):
        if game.game_id is None:
            fixtures.file_report(db, game.id, Report())


def correct(
    db: Db, tournament: Tournament, entrant: Entrant, round_number: int | None, typed: float
) -> tuple[int, dict[int, Fraction]]:
    """Set someone's points for a round, by default their latest. Returns the round and points."""
    if tournament.stage not in (Stage.RUNNING, Stage.FINISHED):
        raise Refusal(say("This tournament has no results to correct."))
    pairing = _scored_pairing(tournament, entrant, round_number)
    worth, points = scoring.games_each(tournament.plan), Fraction(typed).limit_denominator(100)
    in_pairs = not scoring.at_tables(tournament.plan)
    if not 0 <= points <= worth:
        raise Refusal(
            plural(
                "A round is worth from 0 to {count} point.",
                "A round is worth from 0 to {count} points.",
                worth,
            )
        )
    if in_pairs and 2 * typed % 1:
        raise Refusal(
            say("A game gives 1 for a win, {half} for a draw, or 0.", half=number(0.5, 1))
        )
    corrections = {entrant.id: points}
    if in_pairs:
        corrections |= {one: worth - points for one in pairing.seats if one and one != entrant.id}
    tournaments.correct(db, tournament.id, pairing, corrections)
    if tournament.stage is Stage.FINISHED and (after := tournaments.load(db, tournament.id)):
        tournaments.crown(db, after, scoring.tally(after).champions)
    return pairing.round, corrections


def _scored_pairing(tournament: Tournament, entrant: Entrant, round_number: int | None) -> Pairing:
    tally = scoring.tally(tournament)
    own = [one for one in tournament.pairings if entrant.id in one.seats]
    wanted = [one for one in own if round_number in (None, one.round)]
    if not wanted:
        raise Refusal(say("That player has not been paired in that round."))
    for pairing in reversed(wanted):
        # A bye in the round that has just begun is not what they mean.
        played = pairing.games or round_number
        if played and tally.points(entrant.id, pairing.round) is not None:
            return pairing
    raise Refusal(
        say(
            "That player has no such result yet. A game that is on must end first, or be stopped "
            "with `/game stop`."
        )
    )
