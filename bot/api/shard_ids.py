"""Reading PARLOUR_SHARD_IDS."""

import re

_SPAN = re.compile(r"([0-9]+)(?:-([0-9]+))?")


def read_shard_ids(written: str, count: int) -> tuple[int, ...]:
    """Shards from text such as `0-3` or `4,5`. Raises `ValueError`."""
    ids: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–—−]\s*", "-", written).strip("[], ")):
        if not (span := _SPAN.fullmatch(part)):
            raise ValueError("write a range such as 0-3, or a list such as 4,5")
        first, last = int(span[1]), int(span[2] or span[1])
        if first > last:
            raise ValueError("a range goes from its lowest shard to its highest")
        if last >= count:
            raise ValueError(f"with PARLOUR_SHARDS={count}, the shards are 0 to {count - 1}")
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))
