from storage.tables import daily
from storage.tables.puzzles import KEPT_DAYS, NewPuzzle


def test_old_days_are_erased_and_recent_ones_are_kept(db):
    today = 1000
    for day in (today - KEPT_DAYS - 1, today - KEPT_DAYS, today):
        daily.stock(db, day, {"othello": NewPuzzle({})})
    daily.erase_old(db, today)
    assert sorted(daily.days_stocked(db)) == [today - KEPT_DAYS, today]
