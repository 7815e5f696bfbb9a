from dataclasses import replace
from functools import partial

from storage.tables import daily, learning, puzzles
from storage.tables.attempts import change_attempt
from storage.tables.daily import Player
from storage.tables.puzzles import KEPT_DAYS, Attempt, NewPuzzle, Status

ANN, BOB, SERVER = Player(1, 5, "Ann"), Player(2, 5, "Bob"), 5
GRADES = range(400, 2000)


def change(db, player, puzzle_id, **changes):
    return change_attempt(db, player, puzzles.find(db, puzzle_id), partial(replace, **changes), 0)


def numbers(db, source):
    return [one.content["n"] for one in puzzles.where(db, "source = ?", source)]


def test_old_days_are_erased_and_recent_ones_are_kept(db):
    today = 1000
    for day in (today - KEPT_DAYS - 1, today - KEPT_DAYS, today):
        daily.stock(db, day, {"othello": NewPuzzle({})})
    daily.erase_old(db, today)
    assert sorted(daily.days_stocked(db)) == [today - KEPT_DAYS, today]


def test_a_full_stock_drops_what_was_handed_out_longest_ago(db, monkeypatch):
    monkeypatch.setattr(learning, "MOST_IN_STOCK", 3)
    for number in (0, 1, 1, 2):
        learning.add_to_stock(db, "nim", NewPuzzle({"n": number}, grade=800 + 99 * number), number)
    learning.hand_out(db, 1, "nim", GRADES, 100, now=3)
    learning.add_to_stock(db, "nim", NewPuzzle({"n": 3}), 4)
    assert numbers(db, "stock") == [0, 2, 3]


def test_a_game_that_misses_the_grade_wanted_is_asked_only_so_often(db):
    learning.want_puzzles(db, 1, "nim")
    orders = [learning.take_order(db, lambda _: GRADES) for _ in range(8)]
    assert all(orders[:6]) and not any(orders[6:])


def test_mistakes_are_bounded_and_a_retried_games_come_first(db, monkeypatch):
    monkeypatch.setattr(learning, "MOST_MISTAKES", 3)
    mistakes = [NewPuzzle({"n": number}) for number in range(4)]
    learning.keep_mistakes(db, 1, "nim", mistakes[:2], 10)
    learning.keep_mistakes(db, 1, "nim", mistakes[2:], 20)
    assert numbers(db, "mistake") == [1, 2, 3]
    learning.keep_mistakes(db, 1, "nim", mistakes[1:2], 30, again=True)
    played = []
    while puzzle_id := learning.next_mistake(db, 1, "nim", 30):
        played.append(puzzles.find(db, puzzle_id).content["n"])
        change(db, ANN, puzzle_id, status=Status.SOLVED)
    assert played == [1, 2, 3]


def test_a_lesson_that_a_release_changes_keeps_progress_but_no_old_moves(db):
    for user_id in (1, 2):
        puzzle_id = learning.begin_lesson(db, user_id, "nim", "last 0", NewPuzzle({"n": 0}))
    change(db, BOB, puzzle_id, moves=("a1",), status=Status.SOLVED)
    learning.begin_lesson(db, 1, "nim", "last 0", NewPuzzle({"n": 1}))
    assert numbers(db, "lesson") == [1] and puzzles.attempt_of(db, 2, puzzle_id) == Attempt()
    assert learning.progress_of(db, 2, "nim").lessons == {"last 0"}


def test_a_posted_puzzle_expires_but_its_solvers_keep_their_count(db):
    solved, untouched = (puzzles.post(db, "nim", "x", NewPuzzle({}), SERVER, None, 0) for _ in "ab")
    change(db, ANN, solved, status=Status.SOLVED)
    change(db, BOB, solved, status=Status.SOLVED, helped=True)
    puzzles.expire_posted(db, KEPT_DAYS * 86400)
    assert puzzles.find(db, untouched) and puzzles.solvers(db, solved) == ["Ann"]
    puzzles.expire_posted(db, KEPT_DAYS * 86400 + 1)
    assert not puzzles.find(db, solved) and db.column("SELECT id FROM puzzles") == [solved]
    assert [puzzles.count_solved(db, user_id, SERVER) for user_id in (1, 2)] == [1, 0]
