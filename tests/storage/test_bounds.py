"""Tables that could grow with every game do not."""

from engines.othello.book import BookEntry
from storage.tables import noughts, othello


def test_the_backlog_keeps_the_top_levels_defeats_first(db, monkeypatch):
    monkeypatch.setattr(othello, "BACKLOG", 3)
    for move in ("c4", "d3", "e6", "f5"):
        othello.add_to_backlog(db, [move], urgent=move == "f5")
    studied = []
    while lesson := othello.next_in_backlog(db):
        studied += lesson.moves
        othello.studied(db, lesson, {}, finished=True)
    assert studied == ["f5", "c4", "d3"]


def test_a_full_book_drops_what_no_game_has_reached_for_longest(db, monkeypatch):
    monkeypatch.setattr(othello, "CAPACITY", 2)
    for number, position in enumerate([b"a", b"b", b"a", b"c"]):
        othello.studied(
            db, othello.BookLesson(number, ()), {position: BookEntry({"f5": 1})}, finished=True
        )
    assert othello.look_up(db, [b"a", b"b", b"c"]) == dict.fromkeys(
        [b"a", b"c"], BookEntry({"f5": 1})
    )


def test_the_learning_curve_thins_out(db):
    for _ in range(1024):
        noughts.learn_game(db, 1, {}, lost=False, knew=0)
    games = [point[0] for point in (noughts.progress(db, 1, 1)).curve]
    assert games[:128] == list(range(128)) and len(games) == 128 + 3 * 64


def test_a_lesson_for_a_rookie_that_was_reset_goes_nowhere(db):
    old = noughts.learner(db, 5)
    noughts.reset(db, 5, "tally")
    noughts.learn_game(db, old.id, {("-" * 9, 4): 1}, lost=True, knew=0)
    assert not noughts.learn_training(db, old.id, {("-" * 9, 4): 1}, 1)
    assert (noughts.learner(db, 5)).rows == {}
