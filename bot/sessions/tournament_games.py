"""Tournament games: seating one from its fixture, and reporting its result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.sessions import actions, ratings
from bot.sessions.actions import Person
from bot.sessions.session import Session
from bot.sessions.table import Ending
from storage.db import Db
from storage.tables import fixtures
from storage.tables.fixtures import Report
from storage.tables.games import EventKind


def draft(
    empty: Session, fixture_id: int, deals: Sequence[str], seats: Sequence[Person | None]
) -> Session:
    """A fixture's game, started, with a bot in each seat that is None."""
    options = {**empty.options, fixtures.OPTION: fixture_id}
    session = replace(empty, options=options, deals=tuple(deals), sealed=bool(deals))
    for seat, person in enumerate(seats):
        if person:
            session, who = session.with_participant(person.name, user_id=person.user_id)
            session = session.record(EventKind.SIT, seat, who)
    return actions.fill_and_start(session)


def with_deals(db: Db, session: Session) -> Session:
    """Add the fixed deals and whether they are sealed, which are stored with the fixture."""
    assert session.fixture_id is not None
    deals = fixtures.deals_of(db, session.fixture_id)
    return replace(session, deals=deals, sealed=fixtures.is_sealed(db, session.fixture_id))


def report(ended: Session) -> Report:
    seats = range(len(ended.seats))
    people = {seat: one for seat, one in enumerate(ended.founders) if one.level is None}
    places: Sequence[int] = ()
    totals: Sequence[float] = ()
    if ended.loser is not None:
        places = [2 if seat == ended.loser else 1 for seat in seats]
    elif ended.ending is Ending.PLAYED and (outcome := ended.position.outcome()):
        places, totals = outcome.places, ended.game.totals(ended.position.view(None))
    timed_out = ended.loser if ended.ending is Ending.TIMED_OUT else None
    return Report(
        places,
        totals,
        moved=[seat for seat, one in people.items() if one.number in ended.movers],
        late=[seat for seat in people if seat == timed_out or seat in ended.away],
        deserted=[
            seat
            for seat, one in people.items()
            if one in ended.left or (totals and not ratings.made_most_moves(ended, one))
        ],
    )
