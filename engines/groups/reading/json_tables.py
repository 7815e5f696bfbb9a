"""Reads a table in JSON: our own `elements` and `table`, or an object for each row."""

import json

from engines.groups.errors import check_order
from engines.groups.reading.drafts import RawGrid


def json_table(text: str) -> RawGrid | None:
    try:
        data = json.loads(text) if text.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return None
    match data:
        case {"elements": [*names], "table": [*rows]} if len(rows) == len(names):
            if not all(isinstance(row, list) for row in rows):
                return None
        case dict() if data and all(isinstance(row, dict) for row in data.values()):
            check_order(len(data))
            # A key that is no element becomes a cell past the last column, and is refused there.
            names = list(data)
            rows = [
                [*map(row.get, names), *(key for key in row if key not in data)]
                for row in data.values()
            ]
        case _:
            return None
    body = ([name, *row] for name, row in zip(names, rows, strict=True))
    return RawGrid([list(map(_cell, row)) for row in (["*", *names], *body)])


def _cell(value: object) -> str:
    return "?" if value is None else str(value)
