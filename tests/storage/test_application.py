from storage.tables import application, tournaments
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Plan, Stage


def test_a_new_application_posts_live_tournaments_afresh(db):
    def messages():
        return [(tournaments.load(db, one)).message_id for one in (live, over)]

    plan = Plan("othello", None, {}, Clock(), Origin())
    live, over = [tournaments.create(db, 5, 6, plan, None) for _ in range(2)]
    tournaments.update(db, live, message_id=70)
    tournaments.update(db, over, message_id=71, stage=Stage.CANCELLED, shown_revision=1)
    for _ in range(2):
        application.claim(db, 1, replacing=True)
    assert messages() == [70, 71]
    application.claim(db, 2, replacing=True)
    assert messages() == [None, 71]
