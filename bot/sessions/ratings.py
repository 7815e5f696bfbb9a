"""Turning the end of a game into results, ratings and records. docs/ratings.md has the rules."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from openskill.models import BradleyTerryFull

from bot.sessions.session import Session
from bot.sessions.table import Ending
from engines.game import DEALER, Outcome
from storage.db import Db
from storage.tables import records, seasons
from storage.tables.games import DIRECT_MESSAGES, Participant
from storage.tables.records import PlayerRecord, Result, Verdict
from storage.tables.seasons import ALL_TIME, PROVISIONAL_GAMES, Ladder

# This model scores a player against each rival in turn, so a better place always gains more.
_MODEL = BradleyTerryFull()
_BOT_SIGMA = 0.5
_DAY = 24 * 60 * 60
_FULL_MEETINGS_A_DAY = 3


@dataclass(frozen=True, slots=True)
class Strength:
    skill: float = 25.0
    """openskill's estimate of a player's skill. `sigma` is its uncertainty."""
    sigma: float = 25 / 3


def rating(skill: float) -> int:
    """The figure that people see. A newcomer has 1000."""
    return round(40 * skill)


def strength_after(
    seat: int,
    strengths: Sequence[Strength],
    places: Sequence[int],
    walked_out: Sequence[bool],
    weight: float = 1,
) -> Strength:
    """A seat's new strength. Walking out loses to everyone, even to others who walked out."""
    last = max(places) + 1
    ranks: list[float] = [last if out else at for at, out in zip(places, walked_out, strict=True)]
    ranks[seat] += walked_out[seat]
    teams = [[_MODEL.rating(one.skill, one.sigma)] for one in strengths]
    old, (new,) = strengths[seat], _MODEL.rate(teams, ranks=ranks)[seat]
    variance = old.sigma**2 + weight * (new.sigma**2 - old.sigma**2)
    return Strength(old.skill + weight * (new.mu - old.skill), math.sqrt(variance))


def count_results(db: Db, session: Session, now: float) -> tuple[Result, ...]:
    """Store what the game's end means for each person who started or finished it."""
    outcome = _outcome(session)
    if outcome is None:
        return ()
    seats = {one: seat for seat, one in [*enumerate(session.founders), *session.people.items()]}
    user_ids = [one.user_id for one in seats if one.user_id is not None]
    records.lock_records(db, user_ids, session.place.server_id, session.game.name)
    before = {one: _record_of(db, session, one) for one in seats if one.user_id is not None}
    weights = {one: _weight(db, session, record, now) for one, record in before.items()}
    results = []
    for person, old in before.items():
        if not _has_result(session, person):
            continue
        verdict = _verdict(session, outcome, person, seats[person])
        record = _tally(old, verdict)
        result = Result(person.number, verdict, run=records.run_with(db, old, verdict))
        if new := _rate(session, outcome, person, before, weights[person]):
            record = _rated(record, new)
            result = replace(
                result,
                rating=rating(new.skill),
                change=rating(new.skill) - rating(old.skill),
                provisional=record.rated_games < PROVISIONAL_GAMES,
            )
            if verdict is Verdict.WON and _only_bots_played(session) and _may_gain(session, person):
                record = replace(record, best_level=_harder_level(session, old.best_level))
        if person in session.founders and not _walked_out(session, person):
            feats = Counter({feat: counts[seats[person]] for feat, counts in outcome.feats.items()})
            record = replace(record, feats=dict(Counter(old.feats) + feats))
        records.count_result(db, session.id, now, result, record)
        results.append(result)
    if session.rated and session.place.server_id != DIRECT_MESSAGES:
        verdicts = {result.participant: result.verdict for result in results}
        for ladder in _other_ladders(session, seasons.month_of(now)):
            _count_on(db, ladder, session, outcome, verdicts, weights)
    return tuple(results)


def _has_result(session: Session, person: Participant) -> bool:
    if session.ending is Ending.DROPPED and not _walked_away(session, person):
        return False
    finished = session.ending is Ending.PLAYED and not _walked_out(session, person)
    return finished or session.is_tournament_game or session.counts_for(person)


def _walked_away(session: Session, person: Participant) -> bool:
    """Whether a dropped game is this person's loss."""
    lost = session.loser is not None and session.founders[session.loser] == person
    return lost or person in session.left


def _weight(db: Db, session: Session, record: PlayerRecord, now: float) -> float:
    """How much this game moves a person's rating, for each rival that they are scored against."""
    rivals = _people_dealt_in(session) - {record.user_id}
    today = records.rivals_since(db, record, now - _DAY) if rivals else {}
    meetings = 1 + max((today.get(rival, 0) for rival in rivals), default=0)
    repeats = max(0, meetings - _FULL_MEETINGS_A_DAY)
    return session.game.weight(session.options) * 0.5**repeats / (len(session.seats) - 1)


def _people_dealt_in(session: Session) -> set[int]:
    return {one.user_id for one in session.founders if one.user_id is not None}


def _other_ladders(session: Session, month: int) -> list[Ladder]:
    key = session.place.server_id, session.game.name
    if any(founder.level for founder in session.founders):
        return [Ladder(*key, month)]
    return [Ladder(*key, month), Ladder(*key, month, True), Ladder(*key, ALL_TIME, True)]


def _count_on(
    db: Db,
    ladder: Ladder,
    session: Session,
    outcome: Outcome,
    verdicts: dict[int, Verdict],
    weights: dict[Participant, float],
) -> None:
    """Rate the game on another ladder, from the strengths that its people have there."""
    before = {
        person: seasons.standing_of(db, ladder, person.user_id, person.name)
        for person in session.founders
        if person.user_id is not None
    }
    for person, old in before.items():
        verdict = verdicts.get(person.number)
        if verdict and (new := _rate(session, outcome, person, before, weights[person])):
            seasons.save_standing(db, ladder, _rated(_tally(old, verdict), new))
            if ladder.month and len(before) > 1:
                seasons.count_rivals(db, ladder, old)


def _rated(record: PlayerRecord, new: Strength) -> PlayerRecord:
    return replace(record, skill=new.skill, sigma=new.sigma, rated_games=record.rated_games + 1)


def _outcome(session: Session) -> Outcome | None:
    """How an ended session came out, or None if it has no result."""
    seats = range(len(session.seats))
    match session.ending:
        case Ending.PLAYED:
            return session.position.outcome()
        case Ending.RESIGNED | Ending.TIMED_OUT | Ending.DROPPED if session.loser is not None:
            return Outcome(tuple(2 if seat == session.loser else 1 for seat in seats))
        # Whoever left a game has lost it, even if nobody stayed to finish it.
        case Ending.ABANDONED | Ending.DROPPED if session.left:
            return Outcome(tuple(1 for _ in seats))
    return None


def _record_of(db: Db, session: Session, person: Participant) -> PlayerRecord:
    assert person.user_id is not None
    key = (person.user_id, session.place.server_id, session.game.name)
    known = records.record_of(db, *key)
    return replace(known, name=person.name) if known else PlayerRecord(*key, person.name)


def _walked_out(session: Session, player: Participant) -> bool:
    """Whether a person left, or is away and either never moved or has missed a deal."""
    return player in session.left or any(
        player.number not in session.movers
        or any(mover == DEALER for mover, _ in session.moves[since:])
        for seat, since in session.away.items()
        if session.player(seat) == player
    )


def _may_gain(session: Session, founder: Participant) -> bool:
    """False if they had help, or if a bot finished for them or made most of their moves."""
    away = session.founders.index(founder) in session.away
    return not (founder.number in session.helped or away) and made_most_moves(session, founder)


def _only_bots_played(session: Session) -> bool:
    """Whether one person had the table to themselves, from start to finish."""
    return session.solo and not any(map(session.taken_from_bot, range(len(session.seats))))


def made_most_moves(session: Session, founder: Participant) -> bool:
    """Whether they made at least half of their seat's moves themselves."""
    seat = session.founders.index(founder)
    chosen = (index for index in range(len(session.moves)) if index not in session.automatic)
    own = [session.movers[at] == founder.number for at in chosen if session.moves[at][0] == seat]
    return 2 * sum(own) >= len(own)


def _verdict(session: Session, outcome: Outcome, person: Participant, seat: int) -> Verdict:
    if _walked_out(session, person) or outcome.places[seat] > 1:
        return Verdict.LOST
    return Verdict.WON if outcome.places.count(1) == 1 else Verdict.DREW


def _tally(record: PlayerRecord, verdict: Verdict) -> PlayerRecord:
    streak = record.streak + 1 if verdict is Verdict.WON else 0
    return replace(
        record,
        won=record.won + (verdict is Verdict.WON),
        drew=record.drew + (verdict is Verdict.DREW),
        lost=record.lost + (verdict is Verdict.LOST),
        streak=streak,
        best_streak=max(streak, record.best_streak),
    )


def _rate(
    session: Session,
    outcome: Outcome,
    person: Participant,
    before: dict[Participant, PlayerRecord],
    weight: float,
) -> Strength | None:
    """A person's new strength, or None if the game leaves it alone."""

    def strength(player: Participant) -> Strength:
        if player.level is not None:
            return Strength(session.game.levels[player.level].skill, _BOT_SIGMA)
        record = before.get(player)
        return Strength(record.skill, record.sigma) if record else Strength()

    if not (session.rated and person in session.founders and _took_part(session, person)):
        return None
    own = session.founders.index(person)
    seats = [own, *_rivals(session, outcome, own)]
    if len(seats) == 1:
        return None
    players, old = [session.founders[seat] for seat in seats], before[person]
    new = strength_after(
        0,
        [strength(player) for player in players],
        [outcome.places[seat] for seat in seats],
        [_walked_out(session, player) for player in players],
        weight,
    )
    drew = _verdict(session, outcome, person, own) is Verdict.DREW
    if drew and not session.game.could_have_won(session.position.view(None), own):
        new = replace(new, skill=max(new.skill, old.skill))
    return new if new.skill <= old.skill or _may_gain(session, person) else None


def _rivals(session: Session, outcome: Outcome, own: int) -> list[int]:
    """The seats that the person in seat `own` is scored against."""

    def counts(seat: int) -> bool:
        if not session.taken_from_bot(seat) or _walked_out(session, session.founders[own]):
            return True
        # A friend may have thrown this seat's game, so beating it earns nothing. Losing to it still
        # counts if bots did most of the work, or friends could sit down to cancel a loss.
        by_bots = [one.level is not None for at, one in session.sitters if at == seat and one]
        return outcome.places[seat] < outcome.places[own] and 2 * sum(by_bots) >= len(by_bots)

    seats = (seat for seat, one in enumerate(session.founders) if _took_part(session, one))
    return [seat for seat in seats if seat != own and counts(seat)]


def _took_part(session: Session, founder: Participant) -> bool:
    """False if they made too few moves, or were taken off the table by someone else."""
    return session.has_begun(founder) and founder not in session.barred


def _harder_level(session: Session, best: str | None) -> str:
    levels = session.game.levels
    return max(best or session.level, session.level, key=lambda level: levels[level].skill)
