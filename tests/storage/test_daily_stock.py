from storage.tables import daily


def test_old_days_are_erased_and_recent_ones_are_kept(db):
    today = 1000
    for day in (today - daily.KEPT_DAYS - 1, today - daily.KEPT_DAYS, today):
        daily.stock(db, day, {"othello": day})
    daily.erase_old(db, today)
    assert sorted(daily.days_stocked(db)) == [today - daily.KEPT_DAYS, today]
