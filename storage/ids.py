"""Keeps generated ids unique across a restore, so that an old button cannot reach a new row.

A backup does not know which ids were used after it was made, and the database that knew may be
lost. So a restore raises every table's last id to the number of milliseconds since 1970. That is
above every id used, as long as no table averages a thousand new rows a second.
"""

import time

_ONLY_AFTER_A_RESTORE = 10**12


def after_restore(last: dict[str, int], replaced: dict[str, int]) -> dict[str, int]:
    """Each table's new last id. It is above the replaced database's too, even on a slow clock."""
    floor = max(time.time_ns() // 10**6, _ONLY_AFTER_A_RESTORE)
    return {table: max(floor, last[table], replaced.get(table, 0)) for table in last}


def after_migration(last: dict[str, int]) -> dict[str, int]:
    """After a restore, raise new tables' ids too, since the replaced database may have had them."""
    restored = max(last.values(), default=0) >= _ONLY_AFTER_A_RESTORE
    return after_restore(last, {}) if restored else last
