from engines.othello.bitboard import bits
from engines.othello.records import Record
from engines.othello.review import Assessment
from engines.othello.rules import WHITE, Othello
from storage.tables import othello, privacy
from storage.tables import othello_analysis as kept

DAY = 86400
GAME = Record(moves=("f5", "d6"), names=("Eve", "Dée"), drawn=1, mirrored=True, skipped=("{hm}",))
MUST_PASS = Record(Othello.set_up((bits("h8"), bits("g8")), WHITE))


def test_a_paste_comes_back_whole_to_its_owner_until_it_is_old(db):
    paste = kept.keep_paste(db, 7, [GAME, MUST_PASS], 0)
    assert kept.keep_paste(db, 7, [GAME, MUST_PASS], 10 * DAY) == paste
    kept.erase_old_pastes(db, 39 * DAY)
    game, position = kept.find_paste(db, paste, 7)
    assert (game, game.mirrored, game.skipped, position) == (GAME, True, ("{hm}",), MUST_PASS)
    assert kept.find_paste(db, paste, 8) == []
    kept.erase_old_pastes(db, 41 * DAY)
    assert kept.find_paste(db, paste, 7) == []


def test_pastes_are_limited_and_forgotten_with_their_owner(db, monkeypatch):
    monkeypatch.setattr(kept, "MOST_PASTES_PER_PERSON", 2)
    pastes = [kept.keep_paste(db, 7, [GAME] * n, n) for n in (1, 2, 3)]
    assert [len(kept.find_paste(db, paste, 7)) for paste in pastes] == [0, 2, 3]
    privacy.forget_person(db, 7)
    assert kept.find_paste(db, pastes[-1], 7) == []


def test_a_review_is_found_by_its_moves_and_the_oldest_goes_first(db, monkeypatch):
    monkeypatch.setattr(kept, "MOST_REVIEWS", 1)
    moves = [Assessment(2, WHITE, "d6", "f6", -0.125, 0.25, False)]
    for _ in range(2):
        kept.keep_review(db, GAME, moves)
    assert kept.find_review(db, Record(moves=GAME.moves, drawn=1)) == moves
    assert kept.find_review(db, Record(moves=GAME.moves)) == []
    kept.keep_review(db, Record(moves=("f5",)), moves)
    assert kept.find_review(db, GAME) == []


def test_a_review_that_an_earlier_release_stored_still_opens(db):
    game = "-" * 27 + "OX------XO" + "-" * 27 + " X 1 f5d6"
    stored = '[[2,1,"d6","f6",-0.125,0.25,false]]'
    db.run("INSERT INTO othello_reviews (game, assessments) VALUES (?, ?)", game, stored)
    (move,) = kept.find_review(db, GAME)
    assert move == Assessment(
        number=2, seat=WHITE, played="d6", best="f6", score=-0.125, loss=0.25, exact=False
    )


def test_lost_moves_are_kept_once_and_only_the_latest(db, monkeypatch):
    monkeypatch.setattr(othello, "MOST_LOST_MOVES", 2)
    othello.keep_lost_moves(db, [(b"1", "a1"), (b"1", "a2"), (b"1", "a2"), (b"1", "a3")])
    assert othello.lost_with(db, b"1") == ["a3", "a2"]
